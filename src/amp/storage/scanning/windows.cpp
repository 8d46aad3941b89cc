#include "amp/storage/scanning/windows.hpp"

#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

// Joins neighbours, so that small partitions still fill whole batches.
void add_window(std::deque<Window>& windows, Window window) {
  if (!windows.empty() && windows.back().size() == 1 && window.size() == 1) {
    Stretch& last = windows.back().front();
    const Stretch& next = window.front();
    if (last.is_adjacent() && last.segment == next.segment && last.span.end == next.span.first) {
      last.span.end = next.span.end;
      return;
    }
  }
  windows.push_back(std::move(window));
}

// `width` is the number of partitions in a window, or 0 for all.
std::vector<Window> partition_windows(const std::vector<Stretch>& stretches, size_t width) {
  std::vector<int64_t> numbers;
  numbers.reserve(stretches.size());
  for (const Stretch& stretch : stretches) numbers.push_back(stretch.partition);
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  if (width == 0) width = std::max<size_t>(numbers.size(), 1);

  std::vector<Window> windows((numbers.size() + width - 1) / width);
  for (const Stretch& stretch : stretches) {
    const auto found = std::lower_bound(numbers.begin(), numbers.end(), stretch.partition);
    windows[(found - numbers.begin()) / width].push_back(stretch);
  }
  return windows;
}

// The rows below the first of these ascending hashes, those below the second, and so on.
std::vector<Window> cut_at(std::span<const uint32_t> cuts, const Window& whole,
                           const StretchReader& reader) {
  std::vector<Window> parts(cuts.size() + 1);
  for (Stretch rest : whole) {
    const plans::HashRange range = reader.segments()[rest.segment].hash_range();
    size_t part = std::upper_bound(cuts.begin(), cuts.end(), range.lowest) - cuts.begin();
    for (; rest.span.size() > 0; ++part) {
      const bool is_last = part == cuts.size() || cuts[part] > range.highest;
      const size_t count =
          is_last ? rest.span.size() : reader.rows_below(rest, cuts[part], rest.span.size());
      if (count > 0) parts[part].push_back(rest.take(count));
    }
  }
  return parts;
}

// A large write leaves segments that follow one another in hash order, and so need no merging.
std::vector<uint32_t> starts_of_later_segments(std::span<const SegmentReader> segments) {
  uint32_t first_end = UINT32_MAX;
  for (const SegmentReader& segment : segments) {
    first_end = std::min(first_end, segment.hash_range().highest);
  }
  std::vector<uint32_t> starts;
  for (const SegmentReader& segment : segments) {
    if (segment.hash_range().lowest >= first_end) starts.push_back(segment.hash_range().lowest);
  }
  std::sort(starts.begin(), starts.end());
  return starts;
}

std::vector<uint32_t> starts_of_later_slices(const AmpFolder& folder, uint32_t slices) {
  const uint64_t slice_count = uint64_t{folder.storage().database().amp_count} * slices;
  std::vector<uint32_t> starts;
  for (uint32_t slice = 1; slice < slices; ++slice) {
    const uint64_t number = uint64_t{folder.amp()} * slices + slice;
    const uint64_t bucket = ((number << kBucketBits) + slice_count - 1) / slice_count;
    starts.push_back(bucket << (32 - kBucketBits));
  }
  return starts;
}

}  // namespace

std::deque<Window> windows_of(const std::vector<Stretch>& stretches, const plans::TableScan& scan,
                              const StretchReader& reader, const AmpFolder& folder) {
  std::deque<Window> windows;
  if (scan.order == plans::ScanOrder::Any) {
    for (const Window& slice :
         cut_at(starts_of_later_slices(folder, scan.slices), stretches, reader)) {
      for (const Stretch& stretch : slice) add_window(windows, {stretch});
    }
    return windows;
  }
  const std::vector<uint32_t> cuts = starts_of_later_segments(reader.segments());
  const size_t width = scan.order == plans::ScanOrder::RowKey ? 1 : scan.window_partitions;
  for (const Window& whole : partition_windows(stretches, width)) {
    for (Window& part : cut_at(cuts, whole, reader)) {
      if (!part.empty()) add_window(windows, std::move(part));
    }
  }
  return windows;
}

}  // namespace ampsim::amp
