// A filter outside a QUALIFY, which ranks rows that are then thrown away. The optimizer must leave
// it there: filtering first ranks other rows, and the latest open order is not the latest order if
// that is open. It may move only if it passes or fails each partition of the window as a whole.
#include <fmt/format.h>
#include <algorithm>

#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {
namespace {

void add_windows(const syntax::Expression& expression,
                 std::vector<const syntax::WindowSpecification*>& windows) {
  if (expression.window) windows.push_back(expression.window.get());
  for (const syntax::Expression& argument : expression.arguments) add_windows(argument, windows);
}

// Of the block's one window. Empty if it has several, or ranks its rows in some other way too.
std::vector<std::string> window_keys(const Block& block) {
  const syntax::Select& select = *block.select;
  std::vector<const syntax::WindowSpecification*> windows;
  if (select.qualify) add_windows(*select.qualify, windows);
  for (const syntax::SelectItem& item : select.items) add_windows(item.value, windows);
  std::vector<std::string> keys;
  if (windows.size() != 1 || select.top || !select.samples.empty() || select.group_by) return keys;
  for (const syntax::Expression& key : windows[0]->partition)
    keys.push_back(Formula(block, key).sql());
  return keys;
}

std::string divided_partitions(const Block& block, std::span<const std::string> keys,
                               const std::string& filter) {
  const Rewrite unchanged(*block.outline);
  const syntax::Span from{block.select->from[0].span.begin, block.where_offset};
  return fmt::format(
      "{0}SELECT TOP 1 1 FROM {1} WHERE {2} GROUP BY {3} HAVING MIN(CASE WHEN {4} THEN 1 ELSE 0 "
      "END) <> MAX(CASE WHEN {4} THEN 1 ELSE 0 END)",
      with_clause(block), unchanged.text(block, from),
      block.where == nullptr ? "1 = 1" : unchanged.text(block, block.where->span),
      fmt::join(keys, ", "), filter);
}

}  // namespace

Diagnoses late_filter(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Block& block : subject.outline.blocks()) {
    if (block.users.size() != 1 || block.select->from.empty()) continue;
    const std::vector<std::string> keys = window_keys(block);
    if (keys.empty()) continue;
    for (const Filter& filter : filters_of(*block.users[0])) {
      const std::vector<const Field*>& fields = filter.formula.fields();
      if (std::ranges::count(fields, nullptr, &Field::inner) > 0) continue;
      const auto is_key = [&](const Field* field) {
        return std::ranges::count(keys, field->inner->sql()) > 0;
      };
      if (std::ranges::all_of(fields, is_key)) continue;

      const std::string moved = filter.formula.inside()->sql();
      Rewrite rewrite(subject.outline);
      rewrite.add_condition(block, nullptr, moved);
      const Proposal proposal{
          .description = fmt::format("Apply the filter {} before the rows are ranked.", moved),
          .statements = {rewrite.statement()},
          .caveats = {rests_on_data(fmt::format(
              "rows with the same {} all pass the filter or all fail it", fmt::join(keys, ", ")))},
          .counterexamples = {divided_partitions(block, keys, moved)}};
      diagnoses.push_back(
          {fmt::format(
               "The filter {} is applied only after the window function in {} has moved and "
               "ranked every row.",
               filter.formula.sql(), block.users[0]->title()),
           0,
           {proposal}});
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
