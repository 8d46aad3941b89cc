#include "pe/optimizer/access/column_bounds.hpp"

#include <algorithm>

#include "expr/values/limits.hpp"
#include "pe/optimizer/access/passing_values.hpp"

namespace ampsim::pe::optimizer {

std::vector<plans::ColumnBounds> column_bounds(const logical::TableScan& scan,
                                               const Conditions& conditions) {
  ColumnSet tested;
  for (const Expression& condition : conditions) add_columns_of(condition, tested);
  std::vector<plans::ColumnBounds> bounds;
  for (size_t index = 0; index < scan.columns.size(); ++index) {
    const logical::Column& column = scan.columns[index];
    if (!tested.contains(column.id) || scan.positions[index] >= plans::kPartitionColumn ||
        column.type.representation() != Representation::Integer) {
      continue;
    }
    const ValueSet values = passing_values(conditions, column.reference());
    if (values.holds_null() || values.empty()) continue;
    const std::vector<ValueSet::IntegerRange> ranges = values.integer_ranges();
    const expr::Limits hull{ranges.front().first, ranges.back().last};
    if (hull.contain(expr::limits_of(column.type))) continue;
    const auto narrow = [](Int128 bound) {
      return static_cast<int64_t>(std::clamp<Int128>(bound, INT64_MIN, INT64_MAX));
    };
    bounds.push_back({scan.positions[index], narrow(hull.min), narrow(hull.max)});
  }
  return bounds;
}

}  // namespace ampsim::pe::optimizer
