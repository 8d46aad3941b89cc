#include "amp/storage/scanning/table_scan.hpp"

#include "amp/operators/chunked_operator.hpp"
#include "amp/storage/scanning/coverage.hpp"
#include "amp/storage/scanning/windows.hpp"

namespace ampsim::amp {
namespace {

// About this many rows are merged at a time, and each stretch may add a few more.
constexpr size_t kMergeRows = 4 * kBatchRows;
constexpr size_t kExtraRowsPerStretch = 32;

class TableScanOperator final : public ChunkedOperator {
 public:
  TableScanOperator(const AmpFolder& folder, const plans::TableScan& scan,
                    OperatorPointer lookup_rows, plans::AmpMeters& meters)
      : folder_(folder), scan_(scan), lookup_rows_(std::move(lookup_rows)), meters_(meters) {}

 private:
  std::optional<Batch> next_chunk() override {
    if (!reader_) start();
    if (windows_.empty()) return std::nullopt;
    Window& window = windows_.front();
    const Window front = window.size() == 1
                             ? Window{window[0].take(std::min(kBatchRows, window[0].span.size()))}
                             : take_lowest_hashes(window);
    std::erase_if(window, [](const Stretch& stretch) { return stretch.span.size() == 0; });
    if (window.empty()) windows_.pop_front();
    return front.size() == 1 ? reader_->read(front[0]) : reader_->read_merged(front);
  }

  void start() {
    segments_ = open_segments(folder_, scan_.segments, scan_.table);
    std::vector<Stretch> stretches = cover_scan(scan_, segments_, lookup_rows_.get(),
                                                folder_.storage().database().amp_count, meters_);
    // Where a sliding window ends, and so what its join counts, must not depend on the blocks.
    const bool slides = scan_.order == plans::ScanOrder::RowHash && scan_.window_partitions > 0;
    if ((!scan_.bounds.empty() && !slides) || !scan_.extremes.empty()) {
      stretches = skip_blocks(stretches, segments_, scan_);
    }
    reader_.emplace(scan_, segments_, folder_.amp());
    windows_ = windows_of(stretches, scan_, *reader_, folder_);
  }

  // Gives each stretch a quota in proportion to its size. The lowest hash that any quota leaves
  // out is the limit for all. Rows of that hash go by stretch, so a hot one comes in pieces too.
  Window take_lowest_hashes(Window& window) const {
    size_t total = 0;
    for (const Stretch& stretch : window) total += stretch.span.size();
    const auto quota = [&](const Stretch& stretch) {
      const size_t rows = stretch.span.size();
      return std::min(rows, rows * kMergeRows / total + kExtraRowsPerStretch);
    };
    uint64_t limit = uint64_t{UINT32_MAX} + 1;
    size_t limiting = 0;
    for (size_t index = 0; index < window.size(); ++index) {
      const Stretch& stretch = window[index];
      if (quota(stretch) == stretch.span.size()) continue;
      const uint32_t left_out = reader_->hash_at(stretch, quota(stretch));
      if (left_out < limit) std::tie(limit, limiting) = std::pair(left_out, index);
    }
    Window front;
    for (size_t index = 0; index < window.size(); ++index) {
      Stretch& stretch = window[index];
      const uint64_t own_limit = index <= limiting ? limit + 1 : limit;
      const size_t count = reader_->rows_below(stretch, own_limit, quota(stretch));
      if (count > 0) front.push_back(stretch.take(count));
    }
    return front;
  }

  const AmpFolder& folder_;
  const plans::TableScan& scan_;
  OperatorPointer lookup_rows_;
  plans::AmpMeters& meters_;
  std::vector<SegmentReader> segments_;
  std::optional<StretchReader> reader_;
  std::deque<Window> windows_;
};

}  // namespace

OperatorPointer open_table_scan(const AmpFolder& folder, const plans::TableScan& scan,
                                OperatorPointer lookup_rows, plans::AmpMeters& meters) {
  return std::make_unique<TableScanOperator>(folder, scan, std::move(lookup_rows), meters);
}

}  // namespace ampsim::amp
