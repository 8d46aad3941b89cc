#include "amp/storage/writing/deletions.hpp"

#include "core/error.hpp"

namespace ampsim::amp {

SegmentDeletion::SegmentDeletion(SegmentReader segment)
    : segment_(std::move(segment)), marked_bits_((stored_rows() + 7) / 8, 0) {}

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
  const Flags marked = flags_of_bits(marked_bits_, {0, stored_rows()});
  const Selection rows = rows_with_flag(marked.data(), marked.size());
  const Buffer<uint32_t> sizes = file.row_sizes(rows);
  for (size_t index = 0, partition = 0; index < rows.size(); ++index) {
    if (segment_.is_deleted(rows[index])) continue;
    while (file.partition_rows(partition).end <= rows[index]) ++partition;
    --totals[partition].rows;
    totals[partition].counted_bytes -= sizes[index];
  }
  return totals;
}

std::map<size_t, SegmentDeletion> collect_deletions(Operator& row_ids, const AmpFolder& folder,
                                                    const plans::TableSink& table) {
  const std::span<const plans::Segment> segments = segments_on(folder.amp(), table.segments);
  std::map<size_t, SegmentDeletion> deletions;
  auto current = deletions.end();
  while (const std::optional<Batch> batch = row_ids.next()) {
    ensure(count_flags(batch->column(0).nulls().data(), batch->column(0).nulls().size()) == 0,
           "no row id is NULL");
    for (const uint64_t packed : batch->column(0).elements<uint64_t>()) {
      const RowId id = RowId::unpack(packed);
      ensure(id.amp == folder.amp() && id.segment < segments.size(), "a row id names a segment");
      if (current == deletions.end() || current->first != id.segment) {
        current = deletions.find(id.segment);
      }
      if (current == deletions.end()) {
        SegmentReader segment(folder, segments[id.segment], table.table);
        current = deletions.emplace(id.segment, std::move(segment)).first;
      }
      ensure(id.row < current->second.stored_rows(), "a row id names a stored row");
      if (!current->second.mark(id.row) && table.deletions_must_differ) {
        fail(ErrorCode::SeveralSourceRows, "Target row updated by multiple source rows in {}.",
             table.table);
      }
    }
  }
  return deletions;
}

}  // namespace ampsim::amp
