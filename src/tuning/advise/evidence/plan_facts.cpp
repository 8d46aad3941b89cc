#include "tuning/advise/evidence/plan_facts.hpp"

#include <algorithm>
#include <functional>

#include "core/readable.hpp"
#include "core/text.hpp"
#include "pe/parser/grammar.hpp"

namespace ampsim::tuning::advise {
namespace {

using plans::AmpMeters;

// Fewer rows than this on an AMP cost little, however they got there.
constexpr double kNotableRows = 500;
constexpr double kHotShare = 1.5;
constexpr double kFarOff = 3;

void for_each_pipeline(const plans::Pipeline& pipeline,
                       const std::function<void(const plans::Pipeline&)>& visit) {
  visit(pipeline);
  for (const plans::Stage& stage : pipeline.stages) {
    const auto* join = std::get_if<plans::Join>(&stage.operation);
    if (join != nullptr) for_each_pipeline(join->build, visit);
  }
}

std::string alias_of(const Source& source) {
  return source.reference == nullptr ? "" : source.reference->alias;
}

// Perhaps converted to match its partner.
bool is_column_called(const expr::Expression& key, const std::string& name) {
  if (key.is_call("cast") && !key.options.is_explicit)
    return is_column_called(key.arguments[0], name);
  return key.is_column() && same_name(key.name, name);
}

bool reads(const plans::TableScan& scan, const Source& stored) {
  const std::string alias = alias_of(stored);
  return same_name(scan.table, stored.table->full_name() + (alias.empty() ? "" : " as " + alias));
}

std::vector<uint32_t> steps_filling(const Execution& execution, plans::SpoolId spool) {
  std::vector<uint32_t> steps;
  for (uint32_t step = 1; step <= execution.steps.size(); ++step) {
    const auto* sink = std::get_if<plans::SpoolSink>(&execution.steps[step - 1].step.sink);
    if (sink != nullptr && sink->spool == spool) steps.push_back(step);
  }
  return steps;
}

double rows_of(const plans::TableScan& scan) {
  double rows = 0;
  for (const plans::Segment& segment : scan.segments) rows += static_cast<double>(segment.rows);
  return scan.row_hash ? 1 : rows;
}

double rows_of(const plans::Source& source, const Execution& execution, uint32_t amp_count) {
  if (const auto* scan = std::get_if<plans::TableScan>(&source)) return rows_of(*scan);
  if (const auto* series = std::get_if<plans::SeriesScan>(&source)) {
    return static_cast<double>(series->last) - static_cast<double>(series->first) + 1;
  }
  const auto* spool = std::get_if<plans::SpoolScan>(&source);
  if (spool == nullptr) return 1;
  double rows = 0;
  for (const uint32_t step : steps_filling(execution, spool->spool)) {
    const plans::StepRecord& record = execution.steps[step - 1];
    const bool is_copied =
        std::get<plans::SpoolSink>(record.step.sink).movement == plans::Movement::Duplicate;
    rows += static_cast<double>(total(record.amps, &AmpMeters::rows_kept)) /
            (is_copied ? amp_count : 1);
  }
  return rows;
}

bool aggregates(const plans::Stage& stage) {
  return std::holds_alternative<plans::Aggregate>(stage.operation);
}

bool gives_one_row(const plans::Stage& stage) {
  const auto* aggregate = std::get_if<plans::Aggregate>(&stage.operation);
  return aggregate != nullptr && aggregate->keys.empty();
}

bool draws_on_any(const Execution& execution, uint32_t step, const Source& source) {
  if (source.table) return step_draws_on(execution, step, source);
  const auto is_drawn_on = [&](const Source& each) { return draws_on_any(execution, step, each); };
  return source.inner != nullptr && std::ranges::any_of(source.inner->sources, is_drawn_on);
}

}  // namespace

std::vector<ScanFact> scans_of(const Execution& execution) {
  std::vector<ScanFact> scans;
  for (uint32_t step = 1; step <= execution.steps.size(); ++step) {
    for_each_pipeline(execution.steps[step - 1].step.pipeline, [&](const plans::Pipeline& each) {
      const auto* scan = std::get_if<plans::TableScan>(&each.source);
      if (scan != nullptr) scans.push_back({step, scan});
    });
  }
  return scans;
}

ScanFact scan_of(const Execution& execution, const Source& stored) {
  for (const ScanFact& fact : scans_of(execution)) {
    if (reads(*fact.scan, stored)) return fact;
  }
  return {};
}

bool step_draws_on(const Execution& execution, uint32_t step, const Source& stored) {
  bool found = false;
  for_each_pipeline(execution.steps[step - 1].step.pipeline, [&](const plans::Pipeline& each) {
    if (const auto* scan = std::get_if<plans::TableScan>(&each.source)) {
      found = found || reads(*scan, stored);
    } else if (const auto* spool = std::get_if<plans::SpoolScan>(&each.source)) {
      for (const uint32_t earlier : steps_filling(execution, spool->spool)) {
        found = found || (earlier < step && step_draws_on(execution, earlier, stored));
      }
    }
  });
  return found;
}

bool Move::is_hot_with_null() const {
  const pe::syntax::Expression value = pe::parser::parse_expression(record->hot_keys[0].value);
  constexpr auto kNull = syntax::Expression::Kind::Null;
  return value.kind == kNull ||
         std::ranges::count(value.arguments, kNull, &syntax::Expression::kind) > 0;
}

bool Move::is_keyed_on(const Field& field) const {
  const Field* stored = field.stored();
  if (stored == nullptr) return false;
  const std::string alias = alias_of(*stored->source);
  const std::string name =
      (alias.empty() ? stored->source->table->name : alias) + "." + stored->name;
  return std::ranges::any_of(
      sink->keys, [&](const expr::Expression& key) { return is_column_called(key, name); });
}

std::string Move::phrase(uint32_t amp_count) const {
  const std::string bytes =
      readable_bytes(static_cast<double>(total(record->amps, &AmpMeters::spool_written)));
  if (!duplicates()) {
    return fmt::format("Step {} redistributes {} ({})", step, readable_count(rows, "row"), bytes);
  }
  return fmt::format("Step {} duplicates {} on all {} AMPs ({} copies, {})", step,
                     readable_count(most_rows, "row"), readable_count(amp_count),
                     readable_count(rows), bytes);
}

std::vector<Move> moves_of(const Execution& execution) {
  std::vector<Move> moves;
  for (uint32_t step = 1; step <= execution.steps.size(); ++step) {
    const plans::StepRecord& record = execution.steps[step - 1];
    const auto* sink = std::get_if<plans::SpoolSink>(&record.step.sink);
    if (sink == nullptr || sink->movement == plans::Movement::Local) continue;
    moves.push_back({step, sink, &record,
                     static_cast<double>(total(record.amps, &AmpMeters::rows_kept)),
                     static_cast<double>(highest(record.amps, &AmpMeters::rows_kept))});
  }
  std::ranges::stable_sort(moves, std::greater(), &Move::most_rows);
  return moves;
}

std::optional<Move> move_of(const Execution& execution, const Source& source) {
  for (const Move& move : moves_of(execution)) {
    if (draws_on_any(execution, move.step, source)) return move;
  }
  return std::nullopt;
}

std::vector<Move> skewed_moves(const Execution& execution, uint32_t amp_count) {
  std::vector<Move> moves = moves_of(execution);
  std::erase_if(moves, [&](const Move& move) {
    const std::vector<plans::HotKey>& hot = move.record->hot_keys;
    return hot.empty() || static_cast<double>(hot[0].rows) < kNotableRows ||
           move.most_rows < kHotShare * move.rows / amp_count;
  });
  return moves;
}

std::string skew_phrase(const Move& move, uint32_t amp_count) {
  const plans::HotKey& hot = move.record->hot_keys[0];
  return fmt::format("{}. {} of them have {} {}, and all go to AMP {}: a skew of {:.0f}%.",
                     move.phrase(amp_count), readable_count(static_cast<double>(hot.rows)), hot.key,
                     hot.value == "NULL" ? "NULL" : "= " + hot.value, hot.amp,
                     skew(std::span(move.record->amps), &AmpMeters::rows_kept, amp_count));
}

bool is_crippling(const Move& move, const Execution& execution, uint32_t amp_count) {
  constexpr double kCripplingRows = 10'000;
  constexpr double kCripplingSkew = 50;
  return move.most_rows >= kCripplingRows && work_skew(execution, amp_count) >= kCripplingSkew;
}

double rows_in_tables(const Execution& execution) {
  double rows = 0;
  for (const ScanFact& fact : scans_of(execution)) rows += rows_of(*fact.scan);
  return rows;
}

std::vector<Move> large_duplications(const Execution& execution, uint32_t amp_count) {
  const double read = rows_in_tables(execution);
  std::vector<Move> moves = moves_of(execution);
  std::erase_if(moves, [&](const Move& move) {
    return !move.duplicates() || amp_count == 1 || move.most_rows < kNotableRows ||
           move.rows < read / 2;
  });
  return moves;
}

std::optional<Misestimate> misestimate_of(const Execution& execution, uint32_t amp_count) {
  std::optional<Misestimate> worst;
  double worst_excess = 0;
  for (uint32_t step = 1; step <= execution.steps.size(); ++step) {
    const plans::StepRecord& record = execution.steps[step - 1];
    const auto* sink = std::get_if<plans::SpoolSink>(&record.step.sink);
    if (sink == nullptr || record.runs != 1 || record.failed) continue;
    const bool is_copied = sink->movement == plans::Movement::Duplicate;
    // The number of groups is nearly always a guess, which does harm only if they are duplicated.
    if (!is_copied && std::ranges::any_of(record.step.pipeline.stages, aggregates)) continue;
    const double copies = is_copied ? amp_count : 1;
    const double actual = static_cast<double>(total(record.amps, &AmpMeters::rows_kept)) / copies;
    const double expected = record.step.estimate.rows / copies;
    const auto [less, more] = std::minmax(actual, expected);
    const double excess = (more - less) * copies;
    if (more < kNotableRows || more < kFarOff * less || excess <= worst_excess) continue;
    worst_excess = excess;
    worst = {step, fmt::format("The optimizer expected {} in step {}, and there were {}.",
                               readable_count(expected, "row"), step, readable_count(actual))};
  }
  return worst;
}

std::vector<JoinFact> joins_of(const Execution& execution, uint32_t amp_count) {
  const auto rows_from = [&](const plans::Source& source, std::span<const plans::Stage> stages) {
    return std::ranges::any_of(stages, gives_one_row) ? 1 : rows_of(source, execution, amp_count);
  };
  std::vector<JoinFact> joins;
  for (uint32_t step = 1; step <= execution.steps.size(); ++step) {
    for_each_pipeline(execution.steps[step - 1].step.pipeline, [&](const plans::Pipeline& each) {
      for (const plans::Stage& stage : each.stages) {
        const auto* join = std::get_if<plans::Join>(&stage.operation);
        if (join == nullptr) continue;
        joins.push_back({step, join, rows_from(each.source, {each.stages.data(), &stage}),
                         rows_from(join->build.source, join->build.stages)});
      }
    });
  }
  return joins;
}

Layout layout_of(const pe::Table& table, uint32_t amp_count) {
  Layout layout;
  std::vector<double> rows(amp_count);
  double hashes = 0;
  for (const plans::Segment& segment : table.segments) {
    rows[segment.amp] += static_cast<double>(segment.rows);
    hashes += static_cast<double>(segment.distinct_hashes);
  }
  layout.rows = static_cast<double>(table.row_count());
  layout.most_rows = std::ranges::max(rows);
  if (layout.rows > 0) layout.skew = 100 - 100 * layout.rows / amp_count / layout.most_rows;
  if (hashes > 0) layout.rows_per_hash = layout.rows / hashes;
  return layout;
}

}  // namespace ampsim::tuning::advise
