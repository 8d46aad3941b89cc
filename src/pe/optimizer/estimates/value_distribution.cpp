#include "pe/optimizer/estimates/value_distribution.hpp"

#include <algorithm>

#include "expr/build.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::pe::optimizer {
namespace {

Selection passing(const Expression& condition, const Batch& values) {
  return expr::compile_predicate(condition)->matching_rows(values);
}

// How many values an equality or an IN list on the bare column lets pass.
std::optional<size_t> listed_values(const Expression& condition) {
  if (!condition.is_call("=") && !condition.is_call("in")) return std::nullopt;
  const auto is_call = [](const Expression& each) { return each.kind == Expression::Kind::Call; };
  if (std::ranges::any_of(condition.arguments, is_call)) return std::nullopt;
  return std::ranges::count_if(condition.arguments, &Expression::is_constant);
}

bool is_bound(const Expression& condition) {
  const auto is_call = [&](const char* function) { return condition.is_call(function); };
  return std::ranges::any_of(std::array{"<", "<=", ">", ">="}, is_call);
}

// Of the rows whose value is neither NULL nor frequent.
double share_of_rest(const Conditions& conditions, const Batch& bounds, size_t bounds_passing,
                     size_t frequent_passing, const ColumnStatistics& statistics) {
  const double rest_values = std::max(
      static_cast<double>(statistics.distinct_values) - statistics.frequent_values.size(), 1.0);
  for (const Expression& condition : conditions) {
    if (const auto listed = listed_values(condition)) {
      return std::min((*listed - std::min(*listed, frequent_passing)) / rest_values, 1.0);
    }
  }
  if (bounds_passing > 0) return static_cast<double>(bounds_passing) / bounds.rows();
  // Past the ends of the histogram a range looks empty; between two bounds, half an interval.
  const bool is_outside = std::ranges::any_of(conditions, [&](const Expression& condition) {
    return condition.is_call("is_null") ||
           (is_bound(condition) && passing(condition, bounds).empty());
  });
  return is_outside ? 0 : 0.5 / bounds.rows();
}

}  // namespace

double share_passing(const Conditions& conditions, const Type& type,
                     const ColumnStatistics& statistics) {
  // NULL, the frequent values, then the histogram's bounds.
  std::vector<std::vector<Value>> rows{{Value()}};
  double rest_rows = statistics.rows - statistics.null_rows;
  for (const FrequentValue& frequent : statistics.frequent_values) {
    rows.push_back(frequent.values);
    rest_rows -= frequent.rows;
  }
  const size_t first_bound = rows.size();
  for (const Value& bound : statistics.histogram) rows.push_back({bound});
  const Batch values = Batch::of_values(std::span(&type, 1), rows);

  double passing_rows = 0;
  size_t frequent_passing = 0;
  size_t bounds_passing = 0;
  for (const uint32_t row : passing(expr::make_and(conditions), values)) {
    if (row == 0) {
      passing_rows += statistics.null_rows;
    } else if (row < first_bound) {
      passing_rows += statistics.frequent_values[row - 1].rows;
      ++frequent_passing;
    } else {
      ++bounds_passing;
    }
  }
  if (!statistics.histogram.empty()) {
    const Batch bounds = values.slice(first_bound, statistics.histogram.size());
    passing_rows +=
        rest_rows * share_of_rest(conditions, bounds, bounds_passing, frequent_passing, statistics);
  }
  return std::clamp(passing_rows / std::max<double>(statistics.rows, 1), 0.0, 1.0);
}

}  // namespace ampsim::pe::optimizer
