#include "pe/optimizer/estimates/selectivity.hpp"

#include <algorithm>

#include "expr/analysis.hpp"
#include "pe/optimizer/estimates/value_distribution.hpp"

namespace ampsim::pe::optimizer {
namespace {

// Teradata's rules of thumb for conditions that no statistics cover.
constexpr double kEqualityShare = 0.1;
constexpr double kRangeShare = 0.2;
constexpr double kFurtherConditionShare = 0.75;
// Two columns compared with each other, and any condition of another shape.
constexpr double kOtherShare = 1.0 / 3;

struct Share {
  double share = 1;
  bool is_guess = false;
};

// Of the rows that equal one given value, or the other side.
Share equality_share(std::span<const Expression> sides, const Estimator& estimator) {
  double distinct = 0;
  for (const Expression& side : sides) {
    const ColumnProfile profile = estimator.profile(side);
    if (side.is_constant() || profile.distinct_is_guess) continue;
    distinct = std::max(distinct, profile.distinct);
  }
  return distinct == 0 ? Share{kEqualityShare, true} : Share{1 / distinct};
}

Share nested_share(const Expression& condition, const Estimator& estimator) {
  const Selectivity nested = estimate_selectivity(expr::conjuncts(condition), estimator);
  return {nested.share, nested.confidence == Confidence::None};
}

Share opposite(Share share) {
  return {1 - share.share, share.is_guess};
}

Share any_branch_share(const Expression& disjunction, const Estimator& estimator) {
  Share none;
  for (const Expression& branch : disjunction.arguments) {
    const Share missed = opposite(nested_share(branch, estimator));
    none = {none.share * missed.share, none.is_guess || missed.is_guess};
  }
  return opposite(none);
}

// From the condition's shape and at most the columns' distinct counts.
Share share_by_shape(const Expression& condition, const Estimator& estimator) {
  const std::vector<Expression>& arguments = condition.arguments;
  if (condition.is_constant()) return {condition.value == Value::of_integer(1) ? 1.0 : 0.0};
  if (condition.is_call("or")) return any_branch_share(condition, estimator);
  if (condition.is_call("not")) return opposite(nested_share(arguments[0], estimator));
  if (condition.is_call("=") || condition.is_call("is_not_distinct")) {
    return equality_share(arguments, estimator);
  }
  if (condition.is_call("<>")) return opposite(equality_share(arguments, estimator));
  if (condition.is_call("in")) {
    const Share one = equality_share(std::span(arguments).first(1), estimator);
    return {std::min(one.share * (arguments.size() - 1), 1.0), one.is_guess};
  }
  if (condition.is_call("is_null") || condition.is_call("is_not_null")) {
    const Share nulls =
        estimator.profile(arguments[0]).nullable ? Share{kEqualityShare, true} : Share{0};
    return condition.is_call("is_null") ? nulls : opposite(nulls);
  }
  if (condition.is_call("like")) return {kEqualityShare, true};
  return {expr::columns_of(condition).size() == 1 ? kRangeShare : kOtherShare, true};
}

const Expression* first_column(const Expression& expression) {
  if (expression.is_column()) return &expression;
  for (const Expression& argument : expression.arguments) {
    if (const Expression* column = first_column(argument)) return column;
  }
  return nullptr;
}

}  // namespace

Selectivity estimate_selectivity(std::span<const Expression> conditions,
                                 const Estimator& estimator) {
  Selectivity result;
  std::map<ColumnId, Conditions> with_statistics;
  std::vector<double> guesses;
  size_t factors = 0;
  for (const Expression& condition : conditions) {
    const Expression* column =
        expr::columns_of(condition).size() == 1 ? first_column(condition) : nullptr;
    if (column != nullptr && estimator.profile(*column).statistics != nullptr &&
        !expr::can_fail(condition) && !expr::is_volatile(condition)) {
      with_statistics[column->column].push_back(condition);
      continue;
    }
    const Share share = share_by_shape(condition, estimator);
    if (column != nullptr) result.share_by_column.emplace(column->column, share.share);
    if (share.is_guess) {
      guesses.push_back(share.share);
    } else {
      result.share *= share.share;
      ++factors;
    }
  }
  for (const auto& [column, tests] : with_statistics) {
    const ColumnStatistics& statistics = *estimator.profile(*first_column(tests[0])).statistics;
    const double share = share_passing(tests, first_column(tests[0])->type, statistics);
    result.share_by_column[column] = share;
    result.share *= share;
    ++factors;
  }
  std::ranges::sort(guesses);
  for (size_t index = 0; index < guesses.size(); ++index) {
    result.share *= index == 0 ? guesses[0] : std::max(guesses[index], kFurtherConditionShare);
  }
  if (factors > 1) result.confidence = Confidence::Low;
  if (!guesses.empty()) result.confidence = Confidence::None;
  return result;
}

}  // namespace ampsim::pe::optimizer
