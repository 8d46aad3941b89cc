#include "pe/optimizer/estimates/selectivity.hpp"

#include <algorithm>
#include <utility>

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/optimizer/estimates/column_groups.hpp"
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

// Finds the one column or expression with statistics through which a condition sees its rows, and
// puts column 0 in its place.
class SubjectFinder {
 public:
  explicit SubjectFinder(const Estimator& estimator) : estimator_(estimator) {}

  bool rewrite(Expression& expression) {
    if (expression.is_constant()) return true;
    if (estimator_.profile(expression).statistics != nullptr) {
      if (subject && *subject != expression) return false;
      subject = std::exchange(expression, expr::make_column(0, expression.type, ""));
      return true;
    }
    return !expression.is_column() &&
           std::ranges::all_of(expression.arguments,
                               [&](Expression& each) { return rewrite(each); });
  }

  std::optional<Expression> subject;

 private:
  const Estimator& estimator_;
};

struct SubjectTests {
  Expression subject;
  Conditions tests;
};

// Gives whether statistics can judge the condition.
bool add_test(Expression condition, const Estimator& estimator, std::vector<SubjectTests>& all) {
  SubjectFinder finder(estimator);
  if (!finder.rewrite(condition) || !finder.subject || expr::can_fail(condition) ||
      expr::is_volatile(condition)) {
    return false;
  }
  auto found = std::ranges::find(all, *finder.subject, &SubjectTests::subject);
  if (found == all.end()) found = all.insert(all.end(), {std::move(*finder.subject)});
  found->tests.push_back(std::move(condition));
  return true;
}

}  // namespace

Selectivity estimate_selectivity(std::span<const Expression> conditions,
                                 const Estimator& estimator) {
  Selectivity result;
  std::vector<SubjectTests> with_statistics;
  std::vector<double> guesses;
  const ColumnGroupShares groups = estimate_column_groups(conditions, estimator);
  size_t factors = groups.shares.size();
  for (const double share : groups.shares) result.share *= share;
  for (const Expression& condition : conditions) {
    const bool is_covered = groups.conditions.contains(&condition);
    if (!is_covered && add_test(condition, estimator, with_statistics)) continue;
    const Share share = share_by_shape(condition, estimator);
    const std::vector<ColumnId> columns = expr::columns_of(condition);
    if (columns.size() == 1) result.share_by_column.emplace(columns[0], share.share);
    if (is_covered) continue;
    if (share.is_guess) {
      guesses.push_back(share.share);
    } else {
      result.share *= share.share;
      ++factors;
    }
  }
  for (const auto& [subject, tests] : with_statistics) {
    // The rows wanted are taken to be among those that earlier tests kept, as they are when those
    // tests were derived from this one.
    const ColumnProfile profile = estimator.profile(subject);
    const double of_all = share_passing(tests, subject.type, *profile.statistics);
    const double share = of_all < profile.kept_share ? of_all / profile.kept_share : 1;
    if (subject.is_column()) result.share_by_column[subject.column] = share;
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
