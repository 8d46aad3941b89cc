#include "amp/storage/segments/segment_file.hpp"

namespace ampsim::amp {

SegmentFile::SegmentFile(FileReader file)
    : file_(std::move(file)),
      partitions_(file_.read<PartitionTotals>(file_.require(ArrayRole::Partitions))),
      starts_{0},
      hashes_array_(file_.find(ArrayRole::RowHashes)) {
  if (hashes_array_ != nullptr) hashes_ = file_.unverified<uint32_t>(*hashes_array_);
  for (const PartitionTotals& partition : partitions_) {
    starts_.push_back(starts_.back() + partition.rows);
  }
}

ColumnReader& SegmentFile::column(uint32_t position) {
  return columns_.try_emplace(position, file_, position).first->second;
}

void SegmentFile::append_hashes(std::span<const uint32_t> rows, GrowingBuffer<uint32_t>& hashes) {
  file_.verify(hashes_array(), rows);
  const uint32_t* stored = hashes_.data();
  std::transform(rows.begin(), rows.end(), hashes.extend(rows.size()),
                 [stored](uint32_t row) { return stored[row]; });
}

RowSpan SegmentFile::rows_of_hash(uint32_t hash, RowSpan rows, size_t guess) {
  const size_t first = first_row_from(hash, rows, guess);
  return {first, first_row_from(uint64_t{hash} + 1, {first, rows.end}, first)};
}

size_t SegmentFile::first_row_from(uint64_t hash, RowSpan rows, size_t guess) {
  // Narrows the span by looking at one of its rows, and tells whether that row came before.
  const auto probe = [&](size_t row) {
    const bool before = hash_of(row) < hash;
    rows = before ? RowSpan{row + 1, rows.end} : RowSpan{rows.first, row};
    return before;
  };
  size_t stride = 1;
  if (guess > rows.first && guess < rows.end && !probe(guess)) {
    while (stride <= rows.size() && !probe(rows.end - stride)) stride *= 4;
  } else {
    while (stride <= rows.size() && probe(rows.first + stride - 1)) stride *= 4;
  }
  while (rows.size() > 0) probe(rows.first + rows.size() / 2);
  return rows.first;
}

Buffer<uint32_t> SegmentFile::row_sizes(const Selection& rows) {
  const ArrayEntry* sizes = file_.find(ArrayRole::RowSizes);
  if (sizes == nullptr) {
    return {rows.size(), static_cast<uint32_t>(partitions_[0].counted_bytes / partitions_[0].rows)};
  }
  file_.verify(*sizes, rows);
  return unverified_numbers(file_, *sizes).select(rows).elements<uint32_t>();
}

}  // namespace ampsim::amp
