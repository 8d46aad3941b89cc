// Each group's latest row, found by MAX and a join back to the same table. QUALIFY reads it once:
//
//   FROM (SELECT k, MAX(n) AS n FROM t GROUP BY k) AS m JOIN t ON t.k = m.k AND t.n = m.n
//   ->   FROM (SELECT ... FROM t QUALIFY RANK() OVER (PARTITION BY k ORDER BY n DESC) = 1) AS t
//
// The MAX may be a MIN, and may stand in a subquery, correlated or under IN.
#include <fmt/format.h>
#include <algorithm>

#include "core/text.hpp"
#include "pe/parser/quoting.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {
namespace {

// A SELECT of one table that gives the greatest or least value of a column in each group.
struct Extreme {
  const Field* column = nullptr;
  bool is_greatest = false;
  std::vector<const Field*> keys;
  std::vector<std::string> filters;
};

bool read_same_table(const Source& left, const Source& right) {
  return (left.table || left.view) && left.table == right.table && left.view == right.view;
}

bool add_group_keys(const Block& block, Extreme& extreme) {
  extreme.keys = group_keys(block);
  const bool has_rollup = block.select->group_by && block.select->group_by->sets.size() > 1;
  return !has_rollup && std::ranges::count(extreme.keys, nullptr) == 0;
}

bool add_correlations(const Block& block, const Source& rows, Extreme& extreme) {
  const Source& own = block.sources[0];
  for (const Condition& condition : block.conditions) {
    const Formula formula(block, *condition.expression);
    if (formula.only_source() == &own) {
      extreme.filters.push_back(formula.sql());
      continue;
    }
    if (!condition.expression->is_call("=")) return false;
    const Field* left = block.field_of(condition.expression->arguments[0]);
    const Field* right = block.field_of(condition.expression->arguments[1]);
    if (left == nullptr || right == nullptr || !same_name(left->name, right->name)) return false;
    if (left->source != &rows && right->source != &rows) return false;
    extreme.keys.push_back(own.find(left->name));
  }
  return true;
}

std::optional<Extreme> extreme_in(const Block* block, const Source& rows) {
  if (block == nullptr || block->sources.size() != 1 || block->select->having ||
      block->ranks_rows() || !read_same_table(block->sources[0], rows) ||
      rows.reference == nullptr) {
    return std::nullopt;
  }
  Extreme extreme;
  for (const syntax::SelectItem& item : block->select->items) {
    if (block->field_of(item.value) != nullptr) continue;
    const bool is_extreme = item.value.is_call("max") || item.value.is_call("min");
    if (!is_extreme || extreme.column != nullptr) return std::nullopt;
    extreme = {block->field_of(item.value.arguments[0]), item.value.is_call("max")};
  }
  const bool is_understood = extreme.column != nullptr && add_group_keys(*block, extreme) &&
                             add_correlations(*block, rows, extreme);
  return is_understood && !extreme.keys.empty() ? std::optional(extreme) : std::nullopt;
}

bool is_unique(const Field& field) {
  if (field.column == nullptr) return false;
  const pe::Table& table = *field.source->table;
  return table.unique_primary_index && table.primary_index == std::vector{field.position()};
}

// `groups` is the derived table of extremes, whose columns the ranked rows now supply.
std::string ranked_rows(const Extreme& extreme, const Source& rows, const Source* groups) {
  const Block& block = *rows.block;
  const Source& own = *extreme.column->source;
  const auto is_star = [](const auto& item) {
    return item.value.kind == syntax::Expression::Kind::Star;
  };
  const std::vector<Use> uses = block.outline->uses_in(*block.document, {0, UINT32_MAX});
  std::vector<std::string> columns;
  for (const Field& field : rows.fields) {
    const Field* twin = own.find(field.name);
    const bool is_needed = std::ranges::count(uses, &field, &Use::field) > 0 ||
                           std::ranges::any_of(block.select->items, is_star) ||
                           (groups != nullptr && std::ranges::count(extreme.keys, twin) > 0);
    if (is_needed && twin != nullptr) columns.push_back(twin->sql());
  }
  std::vector<std::string> keys;
  for (const Field* key : extreme.keys) keys.push_back(key->sql());
  // RANK keeps ties, as the join does.
  return fmt::format(
      "(\n  SELECT {}\n  FROM {}{}\n  QUALIFY {}() OVER (PARTITION BY {} ORDER BY {}{}) = 1\n) AS "
      "{}",
      fmt::join(columns, ", "), table_sql(own),
      extreme.filters.empty() ? "" : "\n  WHERE " + all_of(extreme.filters),
      is_unique(*extreme.column) ? "ROW_NUMBER" : "RANK", fmt::join(keys, ", "),
      extreme.column->sql(), extreme.is_greatest ? " DESC" : "",
      pe::parser::quoted_name(rows.name.name));
}

Diagnosis diagnose_join_back(const Extreme& extreme, const Rewrite& rewrite) {
  const std::string& table = extreme.column->source->title();
  return {
      .text = fmt::format(
          "The statement finds each group's {}({}) and then joins back to {} for the rest of that "
          "row, so it reads the table twice and joins once more than it needs to.",
          extreme.is_greatest ? "MAX" : "MIN", extreme.column->name, table),
      .proposals = {
          {.description = "Rank each group's rows in one pass, and keep the first with QUALIFY.",
           .statements = {rewrite.statement()},
           .caveats = {rests_on_data(fmt::format(
               "the join back finds only each group's own row, and no group has a NULL key or "
               "only NULLs in {}",
               extreme.column->name))}}}};
}

std::optional<Diagnosis> replace_derived_table(const Link& link) {
  const Source& rows = *link.near;
  const Source& groups = *link.far;
  const Block& block = *rows.block;
  const std::optional<Extreme> extreme = extreme_in(groups.inner, rows);
  if (!extreme || block.select == nullptr || rows.outer_join != nullptr ||
      groups.outer_join != nullptr)
    return {};
  const auto column_for = [&](const Field& field) {
    return rows.find(field.inner != nullptr ? field.inner->name : extreme->column->name);
  };
  std::vector<const Condition*> joining;
  for (const KeyPair& key : link.keys) {
    if (column_for(*key.far) != key.near) return {};
    joining.push_back(key.condition);
  }
  if (std::ranges::none_of(link.keys, [](const KeyPair& key) { return key.far->inner == nullptr; }))
    return {};

  Rewrite rewrite(*block.outline);
  for (const Use& use : block.outline->uses_in(*block.document, {0, UINT32_MAX})) {
    const Field* column = use.field->source == &groups ? column_for(*use.field) : nullptr;
    if (column != nullptr) rewrite.replace(block, use.span, column->sql());
  }
  for (const syntax::SelectItem& item : block.select->items) {
    const Field* field = block.field_of(item.value);
    if (!item.alias.empty() || field == nullptr || field->source != &groups) continue;
    rewrite.replace(block, item.span,
                    rewrite.text(block, item.span) + " AS " + pe::parser::quoted_name(field->name));
  }
  rewrite.replace(block, rows.reference->span, ranked_rows(*extreme, rows, &groups));
  rewrite.remove_source(groups, joining);
  return diagnose_join_back(*extreme, rewrite);
}

std::optional<Diagnosis> replace_subquery(const Condition& condition) {
  const Block& block = *condition.block;
  const syntax::Expression& test = *condition.expression;
  if (test.text != "=" || test.arguments.empty() || block.select == nullptr) return {};
  const syntax::Expression* holder = &test;
  const syntax::Expression* tested = test.arguments.data();
  if (test.is_call("=")) {
    holder = &test.arguments[test.arguments[0].query ? 0 : 1];
    tested = &test.arguments[test.arguments[0].query ? 1 : 0];
  }
  const Source* rows = Formula(block, *tested).only_source();
  if (!holder->query || rows == nullptr || rows->block != &block || rows->outer_join != nullptr)
    return {};
  const std::optional<Extreme> extreme = extreme_in(block.outline->block_of(*holder->query), *rows);
  if (!extreme ||
      std::ranges::count(Formula(block, *tested).fields(), rows->find(extreme->column->name)) == 0)
    return {};

  Rewrite rewrite(*block.outline);
  rewrite.replace(block, rows->reference->span, ranked_rows(*extreme, *rows, nullptr));
  const Condition* const removed[]{&condition};
  rewrite.remove_conditions(removed);
  return diagnose_join_back(*extreme, rewrite);
}

}  // namespace

Diagnoses join_back(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Link& link : links_of(subject.outline)) {
    if (auto diagnosis = replace_derived_table(link)) diagnoses.push_back(*diagnosis);
  }
  for (const Block& block : subject.outline.blocks()) {
    for (const Condition& condition : block.conditions) {
      if (auto diagnosis = replace_subquery(condition)) diagnoses.push_back(*diagnosis);
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
