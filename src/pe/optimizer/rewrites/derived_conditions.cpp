#include "pe/optimizer/rewrites/derived_conditions.hpp"

#include <algorithm>
#include <functional>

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

bool compares_column_with_constants(const Expression& condition) {
  return (is_comparison(condition) || condition.is_call("in")) &&
         condition.arguments.front().is_column() &&
         std::all_of(condition.arguments.begin() + 1, condition.arguments.end(),
                     std::mem_fn(&Expression::is_constant));
}

// Equal values may differ in trailing blanks, which LIKE sees. So a pattern carries over only with
// its end left open.
std::optional<Expression> open_ended_like(const Expression& like) {
  if (!like.is_call("like") || like.arguments.size() != 2 || !like.arguments[0].is_column()) {
    return std::nullopt;
  }
  const Expression& pattern = like.arguments[1];
  if (!pattern.is_constant() || pattern.value.is_null()) return std::nullopt;
  const std::string& text = pattern.value.text();
  Expression opened = like;
  opened.arguments[1].value =
      Value::of_text(text.substr(0, text.find_last_not_of(" _%") + 1) + "%");
  return opened;
}

// The conditions that hold for anything equal to their one column.
Conditions transferable(const Conditions& conditions, Closure closure) {
  Conditions found;
  for (const Expression& condition : conditions) {
    if (compares_column_with_constants(condition)) {
      found.push_back(condition);
    } else if (closure == Closure::WithLike) {
      if (auto like = open_ended_like(condition)) found.push_back(std::move(*like));
    }
  }
  std::erase_if(found, std::not_fn(treats_equal_values_alike));
  return found;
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

bool treats_equal_values_alike(const Expression& condition) {
  if (condition.is_column()) return !condition.type.is_character();
  const auto is_call = [&](const char* function) { return condition.is_call(function); };
  const bool compares =
      is_comparison(condition) || open_ended_like(condition) == condition ||
      std::ranges::any_of(std::array{"<>", "in", "is_not_distinct", "is_null", "is_not_null"},
                          is_call);
  const bool minds_case = std::ranges::any_of(
      condition.arguments, [](const Expression& argument) { return argument.type.case_specific; });
  return std::ranges::all_of(condition.arguments, [&](const Expression& argument) {
    return (compares && argument.is_column() && argument.type.case_specific == minds_case) ||
           treats_equal_values_alike(argument);
  });
}

Conditions transitive_conditions(const Conditions& conditions, Closure closure) {
  Conditions derived;
  const std::vector<std::vector<Expression>> groups = equal_columns(conditions);
  if (groups.empty()) return derived;
  for (const Expression& condition : transferable(conditions, closure)) {
    const auto is_compared = [&](const Expression& member) {
      return member.column == condition.arguments.front().column;
    };
    for (const std::vector<Expression>& group : groups) {
      if (!std::ranges::any_of(group, is_compared)) continue;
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
