#include "amp/storage/segments/segment_reader.hpp"

#include "amp/storage/segments/file_cache.hpp"

namespace ampsim::amp {
namespace {

std::shared_ptr<SegmentFile> open_file(const AmpFolder& folder, const plans::StoredFile& stored,
                                       const std::string& table) {
  return folder.storage().cache().open(folder.file_path(stored.id), stored, table);
}

// Bit i becomes byte i.
uint64_t spread_bits(uint8_t bits) {
  constexpr uint64_t kLowBits = 0x0101010101010101;
  const uint64_t own_bit = (bits * kLowBits) & 0x8040201008040201;
  return ((own_bit + 0x7F * kLowBits) >> 7) & kLowBits;
}

}  // namespace

std::span<const plans::Segment> segments_on(uint32_t amp,
                                            std::span<const plans::Segment> segments) {
  const auto first = std::partition_point(segments.begin(), segments.end(),
                                          [&](const auto& segment) { return segment.amp < amp; });
  const auto end = std::partition_point(first, segments.end(),
                                        [&](const auto& segment) { return segment.amp == amp; });
  return {first, end};
}

SegmentReader::SegmentReader(const AmpFolder& folder, const plans::Segment& segment,
                             const std::string& table)
    : file_(open_file(folder, segment.file, table)),
      live_partitions_(file_->partitions()),
      hash_range_(segment.hashes) {
  if (segment.replacements.id != 0) {
    replacements_ = open_file(folder, segment.replacements, table);
    live_partitions_ = replacements_->partitions();
  }
  if (segment.deletions.id == 0) return;
  const std::shared_ptr<SegmentFile> deletions = open_file(folder, segment.deletions, table);
  FileReader& file = deletions->file();
  live_partitions_ = deletions->partitions();
  deleted_bits_ = file.read<uint8_t>(file.require(ArrayRole::DeletedRows));
}

bool SegmentReader::is_replaced(uint32_t column) const {
  return replacements_ && replacements_->file().has_column(column);
}

Selection SegmentReader::live_rows(RowSpan rows) const {
  if (deleted_bits_.empty()) return consecutive_rows(0, rows.size());
  return rows_without_flag(flags_of_bits(deleted_bits_, rows).data(), rows.size());
}

void SegmentReader::find_live_rows(uint32_t hash, RowSpan& ahead,
                                   GrowingBuffer<uint32_t>& found) const {
  if (!hash_range_.holds(hash)) return;
  const RowSpan rows = file_->rows_of_hash(hash, ahead, guess_row(hash, ahead));
  ahead.first = rows.end;
  for (size_t row = rows.first; row < rows.end; ++row) {
    if (!is_deleted(row)) found.push_back(row);
  }
}

// Hashes are evenly spread, so a hash's place in the range gives its row to within a few hundred.
size_t SegmentReader::guess_row(uint32_t hash, RowSpan ahead) const {
  constexpr size_t kLeastLeap = 4096;
  if (live_partitions_.size() != 1) return ahead.first;
  const double span = hash_range_.highest - hash_range_.lowest + 1.0;
  const auto row = static_cast<size_t>((hash - hash_range_.lowest) / span * file_->rows());
  return row >= ahead.first + kLeastLeap ? row : ahead.first;
}

RowSpan SegmentReader::find_partitions(plans::PartitionRange range) const {
  const PartitionTotals* start = live_partitions_.begin();
  const auto* first = std::partition_point(start, live_partitions_.end(), [&](const auto& totals) {
    return totals.number < range.first;
  });
  const auto* end = std::partition_point(first, live_partitions_.end(), [&](const auto& totals) {
    return totals.number <= range.last;
  });
  return {static_cast<size_t>(first - start), static_cast<size_t>(end - start)};
}

std::vector<SegmentReader> open_segments(const AmpFolder& folder,
                                         std::span<const plans::Segment> segments,
                                         const std::string& table) {
  std::vector<SegmentReader> readers;
  for (const plans::Segment& segment : segments_on(folder.amp(), segments)) {
    readers.emplace_back(folder, segment, table);
  }
  return readers;
}

Flags flags_of_bits(const Buffer<uint8_t>& bits, RowSpan rows) {
  const size_t first_byte = rows.first / 8;
  Buffer<uint64_t> words((rows.end + 7) / 8 - first_byte);
  for (size_t index = 0; index < words.size(); ++index) {
    words[index] = spread_bits(bits[first_byte + index]);
  }
  return words.as<uint8_t>().slice(rows.first % 8, rows.size());
}

}  // namespace ampsim::amp
