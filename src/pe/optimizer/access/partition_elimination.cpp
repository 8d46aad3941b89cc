#include "pe/optimizer/access/partition_elimination.hpp"

#include <algorithm>

#include "expr/partitioning.hpp"
#include "pe/catalog/table.hpp"
#include "pe/optimizer/access/level_partitions.hpp"
#include "pe/optimizer/access/passing_values.hpp"

namespace ampsim::pe::optimizer {
namespace {

// A level that would split the list further than this eliminates nothing: the list is broadcast.
constexpr Int128 kMostPartitionRanges = 1 << 16;

ValueSet numbers_up_to(Int128 count) {
  return ValueSet::of_integers(kBigInt, std::array{ValueSet::IntegerRange{1, count}});
}

Int128 count_of(const ValueSet& numbers) {
  Int128 count = 0;
  for (const ValueSet::IntegerRange& range : numbers.integer_ranges())
    count += range.last - range.first + 1;
  return count;
}

int64_t defined_partitions(const Table& table) {
  int64_t count = 1;
  for (const PartitionLevel& level : table.partitioning)
    count *= static_cast<int64_t>(level.partitions);
  return count;
}

// The combined numbers when `inner`, a level of `count` partitions, goes below those of `outer`.
ValueSet nested(const ValueSet& outer, const ValueSet& inner, int64_t count) {
  const std::vector<ValueSet::IntegerRange> inner_ranges = inner.integer_ranges();
  if (inner_ranges.empty()) return inner;
  const bool whole =
      count_of(inner) == count ||
      count_of(outer) * static_cast<Int128>(inner_ranges.size()) > kMostPartitionRanges;
  std::vector<ValueSet::IntegerRange> combined;
  for (const ValueSet::IntegerRange& range : outer.integer_ranges()) {
    if (whole) {
      combined.push_back({(range.first - 1) * count + 1, range.last * count});
      continue;
    }
    for (Int128 before = (range.first - 1) * count; before < range.last * count; before += count) {
      for (const ValueSet::IntegerRange& part : inner_ranges)
        combined.push_back({before + part.first, before + part.last});
    }
  }
  return ValueSet::of_integers(kBigInt, combined);
}

std::optional<Expression> partition_column(const logical::TableScan& scan) {
  const auto found = std::ranges::find(scan.positions, plans::kPartitionColumn);
  if (found == scan.positions.end()) return {};
  return scan.columns[found - scan.positions.begin()].reference();
}

}  // namespace

std::optional<std::vector<plans::PartitionRange>> partitions_to_read(const logical::TableScan& scan,
                                                                     const Conditions& conditions) {
  if (scan.partition_levels.empty() || conditions.empty()) return {};
  const std::optional<Expression> partition = partition_column(scan);
  const int64_t defined = defined_partitions(*scan.table);
  int64_t stride = defined;
  ValueSet combined = numbers_up_to(1);
  for (const logical::PartitionLevel& level : scan.partition_levels) {
    stride /= level.count;
    ValueSet numbers =
        numbers_up_to(level.count).intersected(level_partitions(level.number, conditions));
    if (partition) {
      numbers = numbers.intersected(
          passing_values(conditions, expr::make_level_number(*partition, stride, level.count)));
    }
    combined = nested(combined, numbers, level.count);
  }
  if (partition) combined = combined.intersected(passing_values(conditions, *partition));
  if (count_of(combined) == defined) return {};
  std::vector<plans::PartitionRange> ranges;
  for (const ValueSet::IntegerRange& range : combined.integer_ranges()) {
    ranges.push_back({static_cast<int64_t>(range.first), static_cast<int64_t>(range.last)});
  }
  return ranges;
}

PartitionsRead partitions_read(const Table& table, const plans::TableScan& planned) {
  const int64_t defined = defined_partitions(table);
  if (!planned.partitions) return {defined, 1};
  int64_t count = 0;
  for (const plans::PartitionRange& range : *planned.partitions)
    count += range.last - range.first + 1;
  return {count, static_cast<double>(count) / static_cast<double>(defined)};
}

}  // namespace ampsim::pe::optimizer
