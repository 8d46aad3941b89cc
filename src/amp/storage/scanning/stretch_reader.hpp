#pragma once

#include "amp/storage/scanning/stretch.hpp"
#include "core/batch.hpp"

namespace ampsim::amp {

// Turns stretches into batches of a scan's columns, without the deleted rows.
class StretchReader {
 public:
  // The scan and the segments must outlive it.
  StretchReader(const plans::TableScan& scan, std::span<const SegmentReader> segments, uint32_t amp)
      : scan_(scan), segments_(segments), amp_(amp) {}

  std::span<const SegmentReader> segments() const { return segments_; }

  // Adjacent rows are not copied.
  Batch read(const Stretch& stretch) const;

  // Several stretches as one, in order of row hash. They must be ordered by segment.
  Batch read_merged(std::span<const Stretch> stretches) const;

  // The hash of the row at this position among the stretch's rows.
  uint32_t hash_at(const Stretch& stretch, size_t position) const;
  // How many of its first `most` rows have a hash below `limit`.
  size_t rows_below(const Stretch& stretch, uint64_t limit, size_t most) const;

 private:
  Selection live_rows(const Stretch& stretch) const;
  Batch read_rows(size_t segment, const Selection& rows) const;
  Vector read_pseudo_column(uint32_t column, size_t segment, const Selection& rows) const;

  const plans::TableScan& scan_;
  std::span<const SegmentReader> segments_;
  uint32_t amp_;
};

}  // namespace ampsim::amp
