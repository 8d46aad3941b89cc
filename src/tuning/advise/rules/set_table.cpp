// A SET table compares each new row with every row of the same hash. It becomes MULTISET, or where
// that would keep duplicates, gets an index with fewer rows for each value.
#include <algorithm>

#include "core/readable.hpp"
#include "core/text.hpp"
#include "tuning/advise/rules/redesign.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr double kManyComparisonsPerRow = 8;
constexpr double kEvidentComparisonsPerRow = 100;

// The trial sees the subject alone, but the table would be MULTISET for the whole script.
bool script_needs_check(const Subject& subject, const std::string& table) {
  const auto needs_it = [&](const Execution& other) {
    if (!meets_duplicates(other)) return false;
    if (other.sql.empty()) return true;
    const std::optional<syntax::ObjectName> target = subject.outline_of(other)->target_name();
    return target && same_name(target->name, table);
  };
  return needs_it(subject.run) || std::ranges::any_of(subject.earlier, needs_it) ||
         std::ranges::any_of(subject.later, needs_it);
}

Proposal make_multiset(const Subject& subject, const std::string& name) {
  const std::string description = fmt::format("Make {} a MULTISET table.", name);
  std::optional<Proposal> proposal = change_creation(subject, as_multiset);
  if (!proposal) {
    const pe::Table& table = *subject.outline.target();
    const std::string old_name = subject.unused_table_name(table.name + "_set");
    proposal = {.preparation = copy_as_multiset(table, old_name,
                                                subject.unused_table_name(table.name + "_new")),
                .statements = {subject.run.sql},
                .caveats = {fmt::format("The old table stays as {} until you drop it.", old_name)}};
  }
  proposal->description = description;
  proposal->caveats.insert(
      proposal->caveats.begin(),
      "It changes a guarantee: a MULTISET table keeps the duplicate rows that a SET table drops. "
      "Today's data has none.");
  return *proposal;
}

}  // namespace

Diagnoses set_table(const Subject& subject) {
  const std::optional<syntax::ObjectName> target = subject.outline.target_name();
  const bool is_creation = std::holds_alternative<syntax::CreateTable>(subject.outline.statement());
  if (!is_creation && !subject.outline.target()) return {};
  for (uint32_t step = 1; step <= subject.run.steps.size(); ++step) {
    const plans::StepRecord& record = subject.run.steps[step - 1];
    const auto comparisons =
        static_cast<double>(total(record.amps, &plans::AmpMeters::duplicate_comparisons));
    const auto rows = static_cast<double>(total(record.amps, &plans::AmpMeters::rows_produced));
    if (comparisons == 0 || comparisons < kManyComparisonsPerRow * rows) continue;

    Diagnosis diagnosis{.step = step,
                        .is_evident = comparisons >= kEvidentComparisonsPerRow * rows};
    diagnosis.text = fmt::format(
        "{} is a SET table with many rows for each value of its primary index. Its duplicate-row "
        "check compares each new row with all rows of the same hash: in step {}, {} comparisons "
        "for {}.",
        target->name, step, readable_count(comparisons), readable_count(rows, "row"));
    if (script_needs_check(subject, target->name)) {
      diagnosis.text += " The check does drop some rows, which a MULTISET table would keep.";
      diagnosis.proposals = reindex_target(subject);
    } else {
      diagnosis.proposals = {make_multiset(subject, target->name)};
    }
    return {diagnosis};
  }
  return {};
}

}  // namespace ampsim::tuning::advise
