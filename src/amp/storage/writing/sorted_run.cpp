#include "amp/storage/writing/sorted_run.hpp"

#include <numeric>

#include "amp/operators/sort/row_order.hpp"
#include "amp/storage/segments/segment_file.hpp"
#include "core/counted_size.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

Selection stored_order(const SortedRun& run) {
  std::vector<SortColumn> keys;
  const Range partitions = run.partitions.range();
  if (partitions.min != partitions.max) keys.push_back({run.partitions});
  if (!run.hashes.empty()) keys.push_back({hashes_as_numbers(run.hashes)});
  const size_t count = run.rows.rows();
  return keys.empty() ? consecutive_rows(0, count) : sort_rows(keys, count).rows;
}

}  // namespace

SortedRun SortedRun::select(const Selection& chosen) const {
  return {rows.select(chosen), hashes.empty() ? hashes : gather(hashes.data(), chosen),
          gather(sizes.data(), chosen), partitions.select(chosen)};
}

Buffer<PartitionTotals> SortedRun::partition_totals() const {
  GrowingBuffer<PartitionTotals> totals;
  partitions.visit_narrow([&](const auto* numbers) {
    for (size_t first = 0, end = 0; first < sizes.size(); first = end) {
      end = std::upper_bound(numbers + first, numbers + sizes.size(), numbers[first]) - numbers;
      const uint64_t bytes = std::accumulate(sizes.data() + first, sizes.data() + end, uint64_t{0});
      totals.push_back({numbers[first], end - first, bytes});
    }
  });
  return totals.finish();
}

RunBuilder::RunBuilder(const plans::TableSink& table) : table_(table) {
  columns_.reserve(table.types.size());
  for (const Type& type : table.types) {
    if (type.representation() == Representation::Text) {
      columns_.emplace_back(TextColumnBuilder());
    } else {
      columns_.emplace_back(VectorBuilder(type.representation()));
    }
  }
}

size_t RunBuilder::append(const Batch& batch, const Vector& partitions) {
  const Buffer<uint32_t> sizes = counted_row_bytes(batch, table_.types);
  const size_t room = std::min(batch.rows(), kSegmentRows - sizes_.size());
  size_t count = 0;
  uint64_t bytes = bytes_;
  while (count < room && bytes < kSegmentCountedBytes) bytes += sizes[count++];
  bytes_ = bytes;
  sizes_.append(sizes.data(), count);
  // With a tight range the builder narrows the values now, while they are in the cache.
  for (size_t index = 0; index < columns_.size(); ++index) {
    const Vector values = batch.column(index).slice(0, count).with_tight_range();
    std::visit([&](auto& column) { column.append(values); }, columns_[index]);
  }
  partitions_.append(partitions.slice(0, count).with_tight_range());
  return count;
}

SortedRun RunBuilder::finish() {
  SortedRun run{.rows = Batch(sizes_.size())};
  run.sizes = sizes_.finish();
  run.partitions = partitions_.finish();
  bytes_ = 0;
  for (auto& builder : columns_) {
    run.rows.add_column(std::visit([](auto& column) { return column.finish(); }, builder));
  }
  std::vector<Vector> key;
  key.reserve(table_.primary_index.size());
  for (const uint32_t column : table_.primary_index) key.push_back(run.rows.column(column));
  if (!key.empty()) run.hashes = row_hashes(key);
  return run.select(stored_order(run));
}

}  // namespace ampsim::amp
