#include "amp/storage/writing/sorted_run.hpp"

#include <bit>
#include <numeric>

#include "amp/operators/sort/row_order.hpp"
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

plans::HashRange SortedRun::hash_range() const {
  if (hashes.empty()) return {};
  plans::HashRange range{UINT32_MAX, 0};
  size_t first = 0;
  for (const PartitionTotals& partition : partition_totals()) {
    range.lowest = std::min(range.lowest, hashes[first]);
    first += partition.rows;
    range.highest = std::max(range.highest, hashes[first - 1]);
  }
  return range;
}

// Any coarser slices are made up of these.
RunBuilder::RunBuilder(const plans::TableSink& table, std::optional<uint32_t> amp_count)
    : table_(table),
      slice_count_(amp_count ? *amp_count * std::bit_floor(kMaxAmps / *amp_count) : 1) {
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
  std::vector<Vector> key;
  key.reserve(table_.primary_index.size());
  for (const uint32_t column : table_.primary_index) key.push_back(batch.column(column));
  const Buffer<uint32_t> hashes = key.empty() ? Buffer<uint32_t>() : row_hashes(key);
  const size_t count = make_room(sizes, hashes);
  sizes_.append(sizes.data(), count);
  if (!key.empty()) hashes_.append(hashes.data(), count);
  // With a tight range the builder narrows the values now, while they are in the cache.
  for (size_t index = 0; index < columns_.size(); ++index) {
    const Vector values = batch.column(index).slice(0, count).with_tight_range();
    std::visit([&](auto& column) { column.append(values); }, columns_[index]);
  }
  partitions_.append(partitions.slice(0, count).with_tight_range());
  return count;
}

size_t RunBuilder::make_room(const Buffer<uint32_t>& sizes, const Buffer<uint32_t>& hashes) {
  size_t row = 0;
  for (; row < sizes.size() && !fill_.fills_segment(); ++row) {
    if (!hashes.empty() && amp_of(hashes[row], slice_count_) > highest_slice_) {
      if (!has_room_for_another_slice()) break;
      highest_slice_ = amp_of(hashes[row], slice_count_);
      fill_before_highest_ = fill_;
    }
    fill_ = {fill_.rows + 1, fill_.bytes + sizes[row]};
  }
  is_full_ = row < sizes.size();
  return row;
}

// The next is taken to be up to an eighth larger than the last.
bool RunBuilder::has_room_for_another_slice() const {
  const Fill expected{fill_.rows + (fill_.rows - fill_before_highest_.rows) * 9 / 8,
                      fill_.bytes + (fill_.bytes - fill_before_highest_.bytes) * 9 / 8};
  return !expected.fills_segment();
}

SortedRun RunBuilder::finish() {
  SortedRun run{.rows = Batch(sizes_.size())};
  run.sizes = sizes_.finish();
  run.partitions = partitions_.finish();
  if (!hashes_.empty()) run.hashes = hashes_.finish();
  fill_ = fill_before_highest_ = {};
  is_full_ = false;
  highest_slice_ = 0;
  for (auto& builder : columns_) {
    run.rows.add_column(std::visit([](auto& column) { return column.finish(); }, builder));
  }
  return run.select(stored_order(run));
}

}  // namespace ampsim::amp
