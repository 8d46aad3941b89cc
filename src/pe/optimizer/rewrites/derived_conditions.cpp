#include "pe/optimizer/rewrites/derived_conditions.hpp"

#include <algorithm>

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/optimizer/rewrites/equal_columns.hpp"

namespace ampsim::pe::optimizer {
namespace {

bool contains(const Conditions& conditions, const Expression& condition) {
  return std::ranges::find(conditions, condition) != conditions.end();
}

void add_factors(const Expression& disjunction, Conditions& factors) {
  std::vector<Conditions> branches;
  for (const Expression& branch : disjunction.arguments)
    branches.push_back(expr::conjuncts(branch));
  Conditions shared = branches.front();
  std::erase_if(shared, [&](const Expression& candidate) {
    // One that can fail may be guarded by the rest of its branch.
    return expr::is_volatile(candidate) || expr::can_fail(candidate) ||
           !std::ranges::all_of(
               branches, [&](const Conditions& branch) { return contains(branch, candidate); });
  });
  if (shared.empty()) return factors.push_back(disjunction);
  Conditions rest;
  for (Conditions& branch : branches) {
    std::erase_if(branch, [&](const Expression& part) { return contains(shared, part); });
    rest.push_back(expr::make_and(std::move(branch)));
  }
  std::ranges::move(shared, std::back_inserter(factors));
  std::ranges::move(expr::conjuncts(expr::make_or(std::move(rest))), std::back_inserter(factors));
}

// The column of a comparison between one column and constants.
const Expression* compared_column(const Expression& condition) {
  const auto is_call = [&](const char* function) { return condition.is_call(function); };
  if (!std::ranges::any_of(std::array{"=", "<", "<=", ">", ">=", "in"}, is_call)) return nullptr;
  const Expression* column = nullptr;
  for (const Expression& argument : condition.arguments) {
    if (argument.is_constant()) continue;
    if (!argument.is_column() || column != nullptr) return nullptr;
    column = &argument;
  }
  return column;
}

}  // namespace

Conditions split_condition(Expression condition) {
  Conditions parts;
  for (Expression& part : expr::conjuncts(std::move(condition))) {
    if (part.is_call("or")) {
      add_factors(part, parts);
    } else {
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

Conditions transitive_conditions(const Conditions& conditions) {
  Conditions derived;
  for (const std::vector<Expression>& group : equal_columns(conditions)) {
    for (const Expression& condition : conditions) {
      const Expression* column = compared_column(condition);
      const auto is_compared = [&](const Expression& member) {
        return member.column == column->column;
      };
      if (column == nullptr || !std::ranges::any_of(group, is_compared)) continue;
      for (const Expression& member : group) {
        if (is_compared(member)) continue;
        Expression copy =
            expr::replace_columns(condition, [&](const Expression&) { return member; });
        if (!contains(conditions, copy) && !contains(derived, copy)) {
          derived.push_back(std::move(copy));
        }
      }
    }
  }
  return derived;
}

std::optional<Expression> implied_condition(const Expression& condition, const ColumnSet& columns) {
  if (!condition.is_call("or")) return std::nullopt;
  Conditions branches;
  for (const Expression& branch : condition.arguments) {
    Conditions parts = expr::conjuncts(branch);
    std::erase_if(parts, [&](const Expression& part) {
      return !uses_only(part, columns) || expr::can_fail(part) || expr::is_volatile(part);
    });
    if (parts.empty()) return std::nullopt;
    branches.push_back(expr::make_and(std::move(parts)));
  }
  return expr::make_or(std::move(branches));
}

}  // namespace ampsim::pe::optimizer
