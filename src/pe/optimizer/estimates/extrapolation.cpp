// New rows are taken to be like the old ones, with two exceptions. A key stays a key, so it has
// more values. And dates, timestamps and integer keys roll: their new values follow the greatest
// old one, as densely as before.
#include "pe/optimizer/estimates/extrapolation.hpp"

#include <algorithm>
#include <cmath>

#include "expr/values/limits.hpp"

namespace ampsim::pe::optimizer {
namespace {

constexpr double kStaleChange = 0.1;
// Of the rows: with this many distinct values, columns count as a key.
constexpr double kKeyShare = 0.95;
constexpr size_t kRolledIntervals = 250;

uint64_t times(uint64_t count, double factor) {
  return static_cast<uint64_t>(std::llround(static_cast<double>(count) * factor));
}

void scale(ColumnStatistics& statistics, double growth, bool is_key) {
  statistics.null_rows = times(statistics.null_rows, growth);
  for (FrequentValue& frequent : statistics.frequent_values) {
    frequent.rows = is_key && growth > 1 ? frequent.rows : times(frequent.rows, growth);
  }
  if (is_key) statistics.distinct_values = times(statistics.distinct_values, growth);
}

// The frequent values keep their rows, and the histogram is redrawn over its old rows and the new.
void roll(ColumnStatistics& statistics, double growth, const Type& type) {
  std::vector<Value> seen = statistics.histogram;
  const auto known_rows = static_cast<double>(statistics.rows - statistics.null_rows);
  double old_rows = known_rows;
  for (const FrequentValue& frequent : statistics.frequent_values) {
    seen.push_back(frequent.values[0]);
    old_rows -= static_cast<double>(frequent.rows);
  }
  const auto [least, greatest] = std::ranges::minmax(seen, {}, &Value::integer);
  const Int128 last = greatest.integer();
  const double reach = static_cast<double>(last - least.integer() + 1) * (growth - 1);
  const auto room = static_cast<double>(expr::limits_of(type).max - last);
  const double old_share =
      statistics.histogram.empty() ? 0 : old_rows / (old_rows + known_rows * (growth - 1));

  std::vector<Value> bounds;
  for (size_t bound = 0; bound <= kRolledIntervals; ++bound) {
    const double share = static_cast<double>(bound) / kRolledIntervals;
    if (share < old_share) {
      const auto old_bounds = static_cast<double>(statistics.histogram.size() - 1);
      bounds.push_back(statistics.histogram[std::lround(share / old_share * old_bounds)]);
    } else {
      const double step = std::max(reach * (share - old_share) / (1 - old_share), 1.0);
      bounds.push_back(
          Value::of_integer(last + static_cast<Int128>(std::min(std::ceil(step), room))));
    }
  }
  statistics.histogram = std::move(bounds);
  statistics.null_rows = times(statistics.null_rows, growth);
  statistics.distinct_values = times(statistics.distinct_values, growth);
}

}  // namespace

bool has_stale_statistics(const Table& table) {
  if (table.statistics.empty()) return false;
  const auto now = static_cast<double>(table.row_count());
  return std::ranges::any_of(table.statistics, [&](const ColumnStatistics& statistics) {
    const auto then = static_cast<double>(statistics.rows);
    return std::abs(now - then) > kStaleChange * then;
  });
}

std::vector<ColumnStatistics> extrapolate_statistics(const Table& table) {
  const uint64_t now = table.row_count();
  std::vector<ColumnStatistics> all = table.statistics;
  for (ColumnStatistics& statistics : all) {
    if (statistics.rows == 0) continue;
    const double growth = static_cast<double>(now) / static_cast<double>(statistics.rows);
    const bool is_key = static_cast<double>(statistics.distinct_values) >=
                        kKeyShare * static_cast<double>(statistics.rows - statistics.null_rows);
    const Type type =
        statistics.columns.size() == 1 ? table.columns[statistics.columns[0]].type : kBoolean;
    const bool rolls =
        type.id == TypeId::Date || type.id == TypeId::Timestamp || (is_key && type.is_integer());
    if (rolls && growth > 1 && statistics.distinct_values > 0) {
      roll(statistics, growth, type);
    } else {
      scale(statistics, growth, is_key);
    }
    statistics.rows = now;
  }
  return all;
}

}  // namespace ampsim::pe::optimizer
