#include "plans/explain/spool_diagnosis.hpp"

#include <fmt/core.h>

#include "core/readable.hpp"
#include "plans/explain/source_phrases.hpp"
#include "plans/explain/step_phrases.hpp"

namespace ampsim::plans {
namespace {

const Join* last_join(const Pipeline& pipeline) {
  const Join* last = nullptr;
  for (const Stage& stage : pipeline.stages) {
    if (const auto* join = std::get_if<Join>(&stage.operation)) last = join;
  }
  return last;
}

std::string likely_cause(const StepRecord& record) {
  const Step& step = record.step;
  const auto* sink = std::get_if<SpoolSink>(&step.sink);
  const Movement movement = sink == nullptr ? Movement::Local : sink->movement;
  const Join* join = last_join(step.pipeline);
  if (record.runs > 1) return "the recursion keeps finding rows. Give it a condition that ends it.";
  if (join != nullptr && join->keys.empty()) {
    if (join->method == JoinMethod::Range)
      return "its range join gives too many rows. Narrow the ranges.";
    return "its product join gives too many rows. Look for a missing join condition.";
  }
  if (movement == Movement::Duplicate) {
    return fmt::format(
        "it duplicates {} on all AMPs, expecting {} in all. If there are more, COLLECT STATISTICS; "
        "otherwise join on bare columns that have statistics, or split the query.",
        join == nullptr ? name_of(step.pipeline.source) : "a join's result",
        readable_count(step.estimate.rows, "row"));
  }
  if (!record.hot_keys.empty()) {
    const HotKey& hot = record.hot_keys.front();
    return fmt::format(
        "its redistribution is skewed, as all rows with {} = {} go to AMP {}. COLLECT STATISTICS "
        "on that key, or treat the value apart.",
        hot.key, hot.value, hot.amp);
  }
  if (movement == Movement::Redistribute && sink->keys.empty()) {
    return "it gathers all its rows on one AMP. Filter them first, or give the window a PARTITION "
           "BY.";
  }
  if (join != nullptr) {
    return "its join gives too many rows. Check that the join's key is selective, and filter "
           "earlier.";
  }
  return "it spools too many rows. Filter earlier, select fewer columns, or raise the limit.";
}

}  // namespace

std::string diagnose_spool(const StepRecord& record, size_t step_number) {
  return fmt::format("It ran out in step {}, a {} step. Likely cause: {}", step_number,
                     step_name(record.step), likely_cause(record));
}

}  // namespace ampsim::plans
