#include "expr/evaluation/conjuncts.hpp"

#include "expr/analysis.hpp"
#include "expr/evaluation/integer_set.hpp"
#include "expr/values/decimal.hpp"

namespace ampsim::expr {
namespace {

enum class Expense : uint8_t { Numbers, TextComparison, TextFunction, CanFail };

Expense expense_of_work(const Expression& expression) {
  Expense expense = Expense::Numbers;
  for (const Expression& argument : expression.arguments) {
    if (argument.type.representation() == Representation::Text) {
      const bool comparison =
          expression.is_call("=") || expression.is_call("<>") || expression.is_call("in");
      expense = std::max(expense, comparison ? Expense::TextComparison : Expense::TextFunction);
    }
    expense = std::max(expense, expense_of_work(argument));
  }
  return expense;
}

struct Conjunct {
  const Expression* condition;
  std::optional<Bound> bound;
  Expense expense;
};

bool narrow_earlier_bound(std::vector<Conjunct>& earlier, const Bound& bound) {
  for (Conjunct& conjunct : earlier) {
    if (!conjunct.bound || conjunct.condition->arguments[0] != bound.comparison->arguments[0])
      continue;
    Limits& limits = conjunct.bound->limits;
    limits = {std::max(limits.min, bound.limits.min), std::min(limits.max, bound.limits.max)};
    return true;
  }
  return false;
}

}  // namespace

std::optional<Bound> bound_of(const Expression& condition) {
  if (condition.arguments.size() != 2) return {};
  const Expression& constant = condition.arguments[1];
  if (!constant.is_constant() || constant.value.is_null() ||
      constant.type.representation() != Representation::Integer) {
    return {};
  }
  constexpr Int128 kBeyondAll = kPowersOfTen[kMaxDecimalDigits];
  const Int128 value = constant.value.integer();
  if (condition.is_call("=")) return Bound{&condition, {value, value}};
  if (condition.is_call("<")) return Bound{&condition, {-kBeyondAll, value - 1}};
  if (condition.is_call("<=")) return Bound{&condition, {-kBeyondAll, value}};
  if (condition.is_call(">")) return Bound{&condition, {value + 1, kBeyondAll}};
  if (condition.is_call(">=")) return Bound{&condition, {value, kBeyondAll}};
  return {};
}

NodePointer compile_bound(const Bound& bound, Compiler& compiler) {
  return compiler.apply(
      *bound.comparison, std::span(bound.comparison->arguments).first(1),
      [limits = bound.limits](const Call& call) { return within(call.arguments[0], limits); });
}

std::vector<NodePointer> compile_conjuncts(std::span<const Expression> conditions,
                                           Compiler& compiler) {
  std::vector<Conjunct> conjuncts;
  for (const Expression& condition : conditions) {
    const std::optional<Bound> bound = bound_of(condition);
    if (bound && narrow_earlier_bound(conjuncts, *bound)) continue;
    conjuncts.push_back(
        {&condition, bound, can_fail(condition) ? Expense::CanFail : expense_of_work(condition)});
  }
  std::stable_sort(conjuncts.begin(), conjuncts.end(), [](const auto& left, const auto& right) {
    return left.expense < right.expense;
  });
  std::vector<NodePointer> nodes;
  for (const Conjunct& conjunct : conjuncts) {
    nodes.push_back(conjunct.bound ? compile_bound(*conjunct.bound, compiler)
                                   : compiler.compile(*conjunct.condition));
  }
  return nodes;
}

}  // namespace ampsim::expr
