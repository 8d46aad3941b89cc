// A primary index that puts far more rows on one AMP than on the others. The statement waits for
// that AMP whether it fills the table or reads it.
#include <algorithm>

#include "core/readable.hpp"
#include "tuning/advise/rules/redesign.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

// Chance alone can put a few hundred more rows on an AMP.
constexpr double kHarmfulExcessRows = 1'000;
constexpr double kEvidentExcessRows = 20'000;
constexpr double kEvidentSkew = 60;

// Twice an even share, or less where so few AMPs leave no room for that.
bool is_harmful(const Layout& layout, uint32_t amp_count) {
  const double even = layout.rows / amp_count;
  return layout.most_rows >= std::min(2.0, 1 + amp_count / 6.0) * even &&
         layout.most_rows - even >= kHarmfulExcessRows;
}

Diagnosis diagnose_layout(const std::string& name, const std::string& index, const Layout& layout,
                          uint32_t amp_count) {
  return {
      .text = fmt::format(
          "The table {} is skewed by {}: one AMP has {} of its {}, where an even share is {}. That "
          "is a skew of {:.0f}%, and the other AMPs wait for that one.",
          name, index.empty() ? "the way it was filled" : "its primary index (" + index + ")",
          readable_count(layout.most_rows), readable_count(layout.rows, "row"),
          readable_count(layout.rows / amp_count), layout.skew),
      .is_evident = layout.skew >= kEvidentSkew &&
                    layout.most_rows - layout.rows / amp_count >= kEvidentExcessRows};
}

std::optional<Diagnosis> diagnose_filling(const Subject& subject) {
  for (uint32_t step = 1; step <= subject.run.steps.size(); ++step) {
    const plans::StepRecord& record = subject.run.steps[step - 1];
    const auto* sink = std::get_if<plans::TableSink>(&record.step.sink);
    // An UPDATE or a load of one customer's rows says nothing of the table as a whole.
    if (sink == nullptr || sink->deletions || sink->primary_index.empty()) continue;
    pe::Table filled;
    filled.segments = sink->segments;
    for (const plans::AmpMeters& amp : record.amps)
      filled.segments.push_back({.amp = amp.amp, .rows = amp.rows_kept});
    const Layout layout = layout_of(filled, subject.amp_count());
    if (!is_harmful(layout, subject.amp_count())) return std::nullopt;

    std::vector<std::string> index;
    for (const uint32_t column : sink->primary_index) index.push_back(sink->column_names[column]);
    Diagnosis diagnosis = diagnose_layout(subject.outline.target_name()->name, listed(index),
                                          layout, subject.amp_count());
    diagnosis.step = step;
    if (!record.hot_keys.empty()) {
      const plans::HotKey& hot = record.hot_keys[0];
      diagnosis.text += fmt::format(" The hot value is {} = {}, with {}.", hot.key, hot.value,
                                    readable_count(static_cast<double>(hot.rows), "row"));
    }
    diagnosis.proposals = reindex_target(subject);
    return diagnosis;
  }
  return std::nullopt;
}

}  // namespace

Diagnoses skewed_table(const Subject& subject) {
  Diagnoses diagnoses;
  if (subject.outline.target_name()) {
    if (std::optional<Diagnosis> filling = diagnose_filling(subject)) diagnoses.push_back(*filling);
  }
  std::vector<pe::TablePointer> seen;
  for (const Source* source : subject.outline.stored_sources()) {
    const pe::Table& table = *source->table;
    const Layout layout = layout_of(table, subject.amp_count());
    const ScanFact read = scan_of(subject.run, *source);
    if (read.step == 0 || read.scan->row_hash || std::ranges::count(seen, source->table) > 0 ||
        !is_harmful(layout, subject.amp_count())) {
      continue;
    }
    seen.push_back(source->table);
    Diagnosis diagnosis = diagnose_layout(table.name, column_names_sql(table, table.primary_index),
                                          layout, subject.amp_count());
    diagnosis.step = read.step;
    diagnosis.proposals = reindex(subject, table);
    diagnoses.push_back(std::move(diagnosis));
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
