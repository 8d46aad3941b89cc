#include "pe/optimizer/estimates/table_estimates.hpp"

#include <algorithm>

#include "core/row_hash.hpp"
#include "pe/optimizer/estimates/extrapolation.hpp"

namespace ampsim::pe::optimizer {
namespace {

bool covers(const std::vector<uint32_t>& positions, const std::vector<uint32_t>& index) {
  return !index.empty() && std::ranges::all_of(index, [&](uint32_t column) {
    return std::ranges::find(positions, column) != positions.end();
  });
}

bool covers_unique_index(const Table& table, const std::vector<uint32_t>& positions) {
  return (table.unique_primary_index && covers(positions, table.primary_index)) ||
         std::ranges::any_of(table.secondary_indexes, [&](const SecondaryIndex& index) {
           return index.unique && covers(positions, index.columns);
         });
}

}  // namespace

TableEstimates::TableEstimates(std::shared_ptr<const Table> table, uint32_t amp_count,
                               bool may_extrapolate)
    : table_(std::move(table)) {
  // Teradata samples one AMP, chosen by the table, and takes all others to be like it.
  const uint32_t amp = amp_of(hash_text(table_->name) >> 32, amp_count);
  double sampled_rows = 0;
  uint64_t largest = 0;
  for (const plans::Segment& segment : table_->segments) {
    if (segment.amp != amp) continue;
    sampled_rows += static_cast<double>(segment.rows);
    // A value recurs in several segments, so their counts cannot be added up.
    if (segment.distinct_hashes == 0 || segment.rows <= largest) continue;
    largest = segment.rows;
    rows_per_index_value_ = std::max(static_cast<double>(largest) / segment.distinct_hashes, 1.0);
  }
  // One AMP says nothing of a table that cannot have a row on each.
  const uint64_t counted = table_->row_count();
  rows_ =
      counted <= amp_count ? static_cast<double>(counted) : std::max(sampled_rows, 1.0) * amp_count;

  if (may_extrapolate && has_stale_statistics(*table_)) {
    extrapolated_ = extrapolate_statistics(*table_);
    rows_ = static_cast<double>(counted);
  } else if (const ColumnStatistics* summary = statistics_on({})) {
    rows_ = static_cast<double>(summary->rows);
  }
  rows_ = std::max(rows_, 1.0);
}

std::span<const ColumnStatistics> TableEstimates::statistics() const {
  return is_extrapolated() ? extrapolated_ : table_->statistics;
}

bool TableEstimates::is_usable(const ColumnStatistics& statistics) const {
  return statistics.rows > 0 || !is_extrapolated();
}

const ColumnStatistics* TableEstimates::statistics_on(std::vector<uint32_t> positions) const {
  std::ranges::sort(positions);
  for (const ColumnStatistics& each : statistics()) {
    if (each.columns == positions && each.expressions.empty() && is_usable(each)) return &each;
  }
  return nullptr;
}

std::optional<double> TableEstimates::distinct_values(
    const std::vector<uint32_t>& positions) const {
  if (const ColumnStatistics* counted = statistics_on(positions)) {
    return std::max<double>(counted->distinct_values, 1);
  }
  if (covers_unique_index(*table_, positions)) return rows_;
  const std::vector<uint32_t>& index = table_->primary_index;
  if (rows_per_index_value_ && covers(positions, index) && covers(index, positions)) {
    return std::max(rows_ / *rows_per_index_value_, 1.0);
  }
  return std::nullopt;
}

}  // namespace ampsim::pe::optimizer
