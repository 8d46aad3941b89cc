#include "amp/storage/writing/deletions.hpp"

#include <numeric>

#include "core/error.hpp"

namespace ampsim::amp {
namespace {

void share_out_updates(const Batch& updates, std::map<size_t, SegmentDeletion>& deletions) {
  const Range range = updates.column(0).with_tight_range().range();
  const size_t first_segment = RowId::unpack(range.min).segment;
  if (first_segment == RowId::unpack(range.max).segment) {
    return deletions.at(first_segment).updates().push_back(updates);
  }
  const Buffer<uint64_t> ids = updates.column(0).elements<uint64_t>();
  std::map<size_t, GrowingBuffer<uint32_t>> rows_by_segment;
  for (uint32_t row = 0; row < ids.size(); ++row) {
    rows_by_segment[RowId::unpack(ids[row]).segment].push_back(row);
  }
  for (auto& [segment, rows] : rows_by_segment) {
    deletions.at(segment).updates().push_back(updates.select(rows.finish()));
  }
}

}  // namespace

Selection SegmentDeletion::marked_rows() const {
  return rows_with_flag(flags_of_bits(marked_bits_, {0, stored_rows()}).data(), stored_rows());
}

Buffer<uint8_t> SegmentDeletion::deleted_bits() const {
  const Buffer<uint8_t>& earlier = segment_.deleted_bits();
  if (earlier.empty()) return marked_bits_;
  Buffer<uint8_t> bits(earlier.size());
  std::transform(earlier.begin(), earlier.end(), marked_bits_.begin(), bits.begin(), std::bit_or());
  return bits;
}

Buffer<PartitionTotals> SegmentDeletion::live_partitions() const {
  const Buffer<PartitionTotals>& before = segment_.live_partitions();
  Buffer<PartitionTotals> totals(before.size());
  std::copy(before.begin(), before.end(), totals.begin());

  SegmentFile& file = segment_.file();
  const Selection rows = marked_rows();
  const Buffer<uint32_t> sizes = segment_.row_sizes(rows);
  file.for_each_partition_of(rows, [&](size_t partition, RowSpan positions) {
    totals[partition].rows -= positions.size();
    totals[partition].counted_bytes -=
        std::accumulate(sizes.data() + positions.first, sizes.data() + positions.end, uint64_t{0});
  });
  return totals;
}

void SegmentDeletion::touch_blocks(TouchedBlocks& blocks) const {
  SegmentFile& file = segment_.file();
  const Selection rows = marked_rows();
  GrowingBuffer<uint32_t> hashes;
  file.append_hashes(rows, hashes);
  file.for_each_partition_of(rows, [&](size_t partition, RowSpan positions) {
    blocks.touch(file.partitions()[partition].number, {&hashes[positions.first], positions.size()});
  });
}

std::map<size_t, SegmentDeletion> collect_deletions(Operator& row_ids, uint32_t amp,
                                                    std::span<const SegmentReader> segments,
                                                    const plans::TableSink& table) {
  std::map<size_t, SegmentDeletion> deletions;
  auto current = deletions.end();
  while (const std::optional<Batch> batch = row_ids.next()) {
    const Vector& ids = batch->column(0);
    ensure(count_flags(ids.nulls().data(), ids.nulls().size()) == 0, "no row id is NULL");
    for (const uint64_t packed : ids.elements<uint64_t>()) {
      const RowId id = RowId::unpack(packed);
      ensure(id.amp == amp && id.segment < segments.size(), "a row id names a segment");
      const SegmentReader& segment = segments[id.segment];
      ensure(id.row < segment.file().rows() && !segment.is_deleted(id.row),
             "a row id names a live row");
      if (current == deletions.end() || current->first != id.segment) {
        current = deletions.try_emplace(id.segment, segment).first;
      }
      if (!current->second.mark(id.row) && table.deletions_must_differ) {
        fail(ErrorCode::SeveralSourceRows, "Target row updated by multiple source rows in {}.",
             table.table);
      }
    }
    if (!table.updates.columns.empty()) share_out_updates(*batch, deletions);
  }
  return deletions;
}

}  // namespace ampsim::amp
