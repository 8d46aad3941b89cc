#pragma once

#include "amp/storage/amp_folder.hpp"
#include "amp/storage/segments/segment_file.hpp"
#include "plans/sources.hpp"

namespace ampsim::amp {

// One AMP's part of a list that is ordered by AMP.
std::span<const plans::Segment> segments_on(uint32_t amp, std::span<const plans::Segment> segments);

// A row id is the AMP, the segment's position among that AMP's, and the row in the segment.
struct RowId {
  static constexpr int kRowBits = 24;

  uint32_t amp = 0;
  size_t segment = 0;
  size_t row = 0;

  int64_t packed() const {
    return static_cast<int64_t>(uint64_t{amp} << plans::kRowIdAmpShift | segment << kRowBits | row);
  }
  static RowId unpack(uint64_t id) {
    const uint64_t on_amp = id % (uint64_t{1} << plans::kRowIdAmpShift);
    return {static_cast<uint32_t>(id >> plans::kRowIdAmpShift), on_amp >> kRowBits,
            on_amp % (uint64_t{1} << kRowBits)};
  }
};

// A segment as one statement sees it: its file, less the rows that its deletion file marks, and
// with the columns of its replacement file.
class SegmentReader {
 public:
  SegmentReader(const AmpFolder& folder, const plans::Segment& segment, const std::string& table);

  SegmentFile& file() const { return *file_; }
  plans::HashRange hash_range() const { return hash_range_; }

  bool is_replaced(uint32_t column) const;
  ColumnReader& column(uint32_t position) const {
    return (is_replaced(position) ? replacements_ : file_)->column(position);
  }
  // The counted bytes of each of these rows.
  Buffer<uint32_t> row_sizes(const Selection& rows) const {
    return (replacements_ ? replacements_ : file_)->row_sizes(rows);
  }

  // Lists the same partitions as the file, but counts only the live rows.
  const Buffer<PartitionTotals>& live_partitions() const { return live_partitions_; }

  // Bit i % 8 of byte i / 8 marks row i. Empty if no row is deleted.
  const Buffer<uint8_t>& deleted_bits() const { return deleted_bits_; }
  bool is_deleted(size_t row) const {
    return !deleted_bits_.empty() && (deleted_bits_[row / 8] >> (row % 8) & 1) != 0;
  }

  // Counted from the start of the span.
  Selection live_rows(RowSpan rows) const;

  // Adds the live rows of one hash to `found`. `ahead` lies in one partition, and is moved past
  // them.
  void find_live_rows(uint32_t hash, RowSpan& ahead, GrowingBuffer<uint32_t>& found) const;

  // The positions in live_partitions() of the partitions within the range.
  RowSpan find_partitions(plans::PartitionRange range) const;

 private:
  size_t guess_row(uint32_t hash, RowSpan ahead) const;

  std::shared_ptr<SegmentFile> file_;
  std::shared_ptr<SegmentFile> replacements_;
  Buffer<PartitionTotals> live_partitions_;
  Buffer<uint8_t> deleted_bits_;
  plans::HashRange hash_range_;
};

// Those of the folder's AMP.
std::vector<SegmentReader> open_segments(const AmpFolder& folder,
                                         std::span<const plans::Segment> segments,
                                         const std::string& table);

// One flag for each of these rows of a bitmap.
Flags flags_of_bits(const Buffer<uint8_t>& bits, RowSpan rows);

}  // namespace ampsim::amp
