// Bounds on the partitioning column that come from a subquery or another table, and so are unknown
// when the plan is made:
//
//   WHERE day BETWEEN d.first_day AND d.last_day
//   ->   ... AND day BETWEEN DATE '...' AND DATE '...'
#include <algorithm>

#include "tuning/advise/evidence/partitions.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {
namespace {

struct Bounds {
  std::vector<std::string> conditions;
  std::vector<const Source*> others;
};

Bounds run_time_bounds(const Field& field) {
  const Block& block = *field.source->block;
  Bounds bounds;
  for (const Condition& condition : block.conditions) {
    const syntax::Expression& test = *condition.expression;
    const auto is_field = [&](const auto& operand) { return block.field_of(operand) == &field; };
    const bool is_join_key = test.is_call("=") && !has_subquery(test);
    if (!condition.restricts(*field.source) || is_join_key ||
        std::ranges::none_of(test.arguments, is_field)) {
      continue;
    }
    const Formula formula(block, test);
    if (!has_subquery(test) && formula.only_source() != nullptr) continue;
    bounds.conditions.push_back(Rewrite(*block.outline).text(condition));
    for (const Field* used : formula.fields()) {
      const Source* other = used->source;
      if (other->block == &block && other != field.source &&
          std::ranges::count(bounds.others, other) == 0) {
        bounds.others.push_back(other);
      }
    }
  }
  return bounds;
}

}  // namespace

Diagnoses derived_range(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Block& block : subject.outline.blocks()) {
    for (const Source& source : block.sources) {
      for (const PartitionColumn& column : partition_columns(source)) {
        const Bounds bounds = run_time_bounds(*column.field);
        if (bounds.conditions.empty()) continue;
        std::vector<std::string> conditions = bounds.conditions;
        for (const Source* other : bounds.others) {
          std::ranges::copy(sql_of(filters_of(*other)), std::back_inserter(conditions));
        }
        const std::optional<NeededPartitions> needed =
            needed_partitions(subject.scratch, column, bounds.others, conditions);
        if (!needed) continue;
        const Source& stored = *column.field->stored()->source;
        const uint32_t step = scan_of(subject.run, stored).step;
        Proposal proposal = name_partitions(*column.field, *needed);
        proposal.caveats.emplace_back(
            "A script can write the statement with each day's literals, by .EXPORT and .RUN.");
        diagnoses.push_back(
            {fmt::format(
                 "Partition elimination is lost: the range in {} is derived from data, which "
                 "the optimizer cannot know as it plans. Step {} {}.",
                 all_of(bounds.conditions), step, needed->phrase(stored.title())),
             step,
             {std::move(proposal)}});
      }
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
