#include "amp/storage/writing/segment_update.hpp"

#include <numeric>

#include "amp/operators/rows.hpp"
#include "amp/storage/writing/segment_limits.hpp"
#include "amp/storage/writing/text_encoding.hpp"
#include "core/counted_size.hpp"
#include "core/vector_builder.hpp"

namespace ampsim::amp {
namespace {

// A value of a row that is added again is also fetched, sorted and checked, which costs about this
// many times as much as copying it within a column.
constexpr size_t kCostOfMovedValue = 5;

uint64_t sum_of(std::span<const uint32_t> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), uint64_t{0});
}

Selection rows_of_ids(const Vector& ids) {
  const Buffer<uint64_t> packed = ids.elements<uint64_t>();
  Selection rows(packed.size());
  std::transform(packed.begin(), packed.end(), rows.begin(),
                 [](uint64_t id) { return static_cast<uint32_t>(RowId::unpack(id).row); });
  return rows;
}

}  // namespace

SegmentUpdate::SegmentUpdate(const SegmentReader& segment, const plans::TableSink& table,
                             std::span<const Batch> parts)
    : segment_(segment), table_(table) {
  std::vector<Type> types{kBigInt};
  for (const uint32_t column : table.updates.columns) types.push_back(table.types[column]);
  values_ = concatenate(parts, types);
  rows_ = rows_of_ids(values_.column(0));
  if (!std::is_sorted(rows_.begin(), rows_.end())) {
    Selection arrivals(segment.file().rows(), kNoRow);
    scatter(consecutive_rows(0, rows()), rows_, arrivals.data());
    rows_ = positions_without(arrivals, kNoRow);
    values_ = values_.select(gather(arrivals.data(), rows_));
  }
  measure_rows();
}

void SegmentUpdate::measure_rows() {
  sizes_before_ = sizes_after_ = segment_.row_sizes(rows_);
  for (const uint32_t column : table_.updates.columns) {
    if (!table_.types[column].is_variable_length()) continue;
    const auto sizes_of = [&](const Vector& values) {
      return counted_row_bytes(Batch(rows(), {values}), {&table_.types[column], 1});
    };
    const Buffer<uint32_t> going = sizes_of(segment_.column(column).select(rows_));
    Buffer<uint32_t> sizes = sizes_of(*values_of(column));
    for (size_t row = 0; row < rows(); ++row) sizes[row] += sizes_after_[row] - going[row];
    sizes_after_ = sizes;
  }
  bytes_before_ = sum_of(sizes_before_);
  bytes_after_ = sum_of(sizes_after_);
}

const Vector* SegmentUpdate::values_of(uint32_t column) const {
  const std::vector<uint32_t>& updated = table_.updates.columns;
  const auto found = std::find(updated.begin(), updated.end(), column);
  return found == updated.end() ? nullptr : &values_.column(1 + (found - updated.begin()));
}

bool SegmentUpdate::is_worth_replacing() const {
  size_t replaced = 0;
  size_t all = 0;
  for (uint32_t column = 0; column < table_.types.size(); ++column) {
    const size_t words =
        1 + segment_.column(column).text_bytes() / segment_.file().rows() / sizeof(uint64_t);
    all += words;
    if (values_of(column) != nullptr || segment_.is_replaced(column)) replaced += words;
  }
  uint64_t bytes = bytes_after_ - bytes_before_;
  for (const PartitionTotals& live : segment_.live_partitions()) bytes += live.counted_bytes;
  const bool keeps_sizes = sizes_after_.data() == sizes_before_.data();
  return (keeps_sizes || bytes <= kSegmentCountedBytes) &&
         kCostOfMovedValue * rows() * all >= replaced * segment_.file().rows();
}

Replacements SegmentUpdate::replacements() const {
  const size_t stored_rows = segment_.file().rows();
  Selection sources = consecutive_rows(0, stored_rows);
  Buffer<uint32_t> sizes = segment_.row_sizes(sources);
  scatter(sizes_after_, rows_, sizes.data());
  Replacements replacements{.sizes = sizes,
                            .live_partitions = with_new_sizes(segment_.live_partitions())};

  const SegmentFile& file = segment_.file();
  replacements.stored_partitions = Buffer<PartitionTotals>(file.partitions().size());
  for (size_t index = 0; index < file.partitions().size(); ++index) {
    const RowSpan span = file.partition_rows(index);
    replacements.stored_partitions[index] = {file.partitions()[index].number, span.size(),
                                             sum_of({&sizes[span.first], span.size()})};
  }
  scatter(consecutive_rows(stored_rows, rows()), rows_, sources.data());
  for (uint32_t column = 0; column < table_.types.size(); ++column) {
    if (values_of(column) == nullptr && !segment_.is_replaced(column)) continue;
    replacements.columns.emplace_back(column, replaced_column(column, sources));
  }
  return replacements;
}

// `sources` counts through the stored values and then the new ones.
Vector SegmentUpdate::replaced_column(uint32_t column, const Selection& sources) const {
  const Vector* updated = values_of(column);
  Vector values = rows() == sources.size() && updated != nullptr
                      ? *updated
                      : segment_.column(column).slice(0, sources.size());
  if (updated != nullptr && rows() < sources.size()) {
    values = concatenate(std::array{values, *updated}).select(sources);
  }
  if (!values.is_text()) return values;
  TextColumnBuilder text;
  text.append(values);
  return text.finish();
}

Buffer<PartitionTotals> SegmentUpdate::with_new_sizes(
    const Buffer<PartitionTotals>& partitions) const {
  Buffer<PartitionTotals> totals(partitions.size());
  std::copy(partitions.begin(), partitions.end(), totals.begin());
  segment_.file().for_each_partition_of(rows_, [&](size_t partition, RowSpan span) {
    totals[partition].counted_bytes += sum_of({&sizes_after_[span.first], span.size()}) -
                                       sum_of({&sizes_before_[span.first], span.size()});
  });
  return totals;
}

Batch SegmentUpdate::whole_rows(size_t first, size_t count) const {
  Batch whole(count);
  for (uint32_t column = 0; column < table_.types.size(); ++column) {
    const Vector* updated = values_of(column);
    whole.add_column(updated != nullptr
                         ? updated->slice(first, count)
                         : segment_.column(column).select(rows_.slice(first, count)));
  }
  return whole;
}

}  // namespace ampsim::amp
