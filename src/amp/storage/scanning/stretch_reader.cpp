#include "amp/storage/scanning/stretch_reader.hpp"

#include "amp/operators/rows.hpp"
#include "amp/storage/scanning/merge_order.hpp"

namespace ampsim::amp {
namespace {

bool is_pseudo_column(uint32_t column) {
  return column == plans::kRowIdColumn || column == plans::kPartitionColumn;
}

}  // namespace

Batch StretchReader::read(const Stretch& stretch) const {
  if (!stretch.is_adjacent()) return read_rows(stretch.segment, live_rows(stretch));
  const SegmentReader& segment = segments_[stretch.segment];
  const RowSpan rows = stretch.span;
  std::vector<Vector> columns;
  columns.reserve(scan_.columns.size());
  for (const uint32_t column : scan_.columns) {
    columns.push_back(
        is_pseudo_column(column)
            ? read_pseudo_column(column, stretch.segment, consecutive_rows(rows.first, rows.size()))
            : segment.column(column).slice(rows.first, rows.size()));
  }
  Batch batch(rows.size(), std::move(columns));
  if (segment.deleted_bits().empty()) return batch;
  return keep_rows(batch, segment.live_rows(rows));
}

Batch StretchReader::read_merged(std::span<const Stretch> stretches) const {
  std::vector<Batch> parts;
  GrowingBuffer<uint32_t> hashes;
  std::vector<size_t> run_ends;
  while (!stretches.empty()) {
    const size_t segment = stretches.front().segment;
    GrowingBuffer<uint32_t> rows;
    size_t count = 0;
    for (; count < stretches.size() && stretches[count].segment == segment; ++count) {
      const Selection live = live_rows(stretches[count]);
      rows.append(live.data(), live.size());
      run_ends.push_back(hashes.size() + rows.size());
    }
    segments_[segment].file().append_hashes({rows.data(), rows.size()}, hashes);
    // Many short stretches are cheaper to gather than to slice one by one.
    parts.push_back(count == 1 ? read(stretches.front()) : read_rows(segment, rows.finish()));
    stretches = stretches.subspan(count);
  }
  return concatenate(parts, scan_.types).select(merge_order(hashes.finish(), std::move(run_ends)));
}

uint32_t StretchReader::hash_at(const Stretch& stretch, size_t position) const {
  const size_t index = stretch.span.first + position;
  return segments_[stretch.segment].file().hash_of(stretch.is_adjacent() ? index
                                                                         : stretch.found[index]);
}

size_t StretchReader::rows_below(const Stretch& stretch, uint64_t limit, size_t most) const {
  size_t least = 0;
  while (least < most) {
    const size_t middle = (least + most) / 2;
    if (hash_at(stretch, middle) < limit) {
      least = middle + 1;
    } else {
      most = middle;
    }
  }
  return least;
}

Selection StretchReader::live_rows(const Stretch& stretch) const {
  const RowSpan span = stretch.span;
  if (!stretch.is_adjacent()) return stretch.found.slice(span.first, span.size());
  Selection rows = segments_[stretch.segment].live_rows(span);
  for (uint32_t& row : rows) row += span.first;
  return rows;
}

Batch StretchReader::read_rows(size_t segment, const Selection& rows) const {
  Batch batch(rows.size());
  for (const uint32_t column : scan_.columns) {
    batch.add_column(is_pseudo_column(column) ? read_pseudo_column(column, segment, rows)
                                              : segments_[segment].column(column).select(rows));
  }
  return batch;
}

Vector StretchReader::read_pseudo_column(uint32_t column, size_t segment,
                                         const Selection& rows) const {
  Buffer<int64_t> numbers(rows.size());
  if (column == plans::kRowIdColumn) {
    const int64_t first_id = RowId{amp_, segment, 0}.packed();
    for (size_t index = 0; index < rows.size(); ++index) numbers[index] = first_id + rows[index];
  } else {
    const SegmentFile& file = segments_[segment].file();
    file.for_each_partition_of(rows, [&](size_t partition, RowSpan positions) {
      std::fill_n(&numbers[positions.first], positions.size(), file.partitions()[partition].number);
    });
  }
  // Both ascend with the rows.
  return rows.empty() ? Vector() : Vector(numbers, {numbers[0], numbers[rows.size() - 1]});
}

}  // namespace ampsim::amp
