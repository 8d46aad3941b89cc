#include "amp/storage/table_scan.hpp"

#include <map>
#include <numeric>

#include "amp/storage/segments/segment_reader.hpp"
#include "core/counted_size.hpp"

namespace ampsim::amp {
namespace {

// Adjacent rows of one segment that the scan will read.
struct Stretch {
  size_t segment = 0;
  RowSpan rows;
  size_t partition = 0;  // Position of the first row's partition in the segment.
};

class TableScanOperator : public Operator {
 public:
  TableScanOperator(const AmpFolder& folder, const plans::TableScan& scan, plans::AmpMeters& meters)
      : folder_(folder), scan_(scan), meters_(meters) {}

  std::optional<Batch> next() override {
    if (!std::exchange(started_, true)) start();
    while (position_ < stretches_.size()) {
      Stretch& stretch = stretches_[position_];
      const RowSpan rows{stretch.rows.first,
                         std::min(stretch.rows.first + kBatchRows, stretch.rows.end)};
      stretch.rows.first = rows.end;
      if (stretch.rows.size() == 0) ++position_;
      if (std::optional<Batch> batch = read_live_rows(stretch, rows)) return batch;
    }
    segments_.clear();
    return std::nullopt;
  }

 private:
  void start() {
    for (const plans::Segment& segment : segments_on(folder_.amp(), scan_.segments)) {
      segments_.emplace_back(folder_, segment, scan_.table);
    }
    if (scan_.row_hash) return plan_lookup(*scan_.row_hash);
    uint64_t bytes = 0;
    for_each_partition([&](size_t segment, size_t partition, const PartitionTotals& live) {
      meters_.rows_read += live.rows;
      bytes += live.counted_bytes;
      add_stretch({segment, segments_[segment].file().partition_rows(partition), partition});
    });
    meters_.io_count += counted_blocks(bytes);
  }

  // A lookup reads at least one block of each partition that it has to probe.
  void plan_lookup(uint32_t hash) {
    std::map<int64_t, uint64_t> bytes_by_partition;
    for_each_partition([&](size_t segment, size_t partition, const PartitionTotals& live) {
      uint64_t& bytes = bytes_by_partition[live.number];
      SegmentFile& file = segments_[segment].file();
      const RowSpan rows = file.rows_of_hash(hash, file.partition_rows(partition));
      if (rows.size() == 0) return;
      const Buffer<uint32_t> sizes = file.row_sizes(consecutive_rows(rows.first, rows.size()));
      for (const uint32_t row : segments_[segment].live_rows(rows)) {
        bytes += sizes[row];
        ++meters_.rows_read;
      }
      add_stretch({segment, rows, partition});
    });
    for (const auto& [number, bytes] : bytes_by_partition) {
      meters_.io_count += std::max<uint64_t>(counted_blocks(bytes), 1);
    }
  }

  // Those that are not eliminated and have live rows.
  template <class Action>
  void for_each_partition(Action action) const {
    const std::vector<plans::PartitionRange> all{{INT64_MIN, INT64_MAX}};
    for (size_t segment = 0; segment < segments_.size(); ++segment) {
      for (const plans::PartitionRange& range : scan_.partitions ? *scan_.partitions : all) {
        const RowSpan found = segments_[segment].find_partitions(range);
        for (size_t partition = found.first; partition < found.end; ++partition) {
          const PartitionTotals& live = segments_[segment].live_partitions()[partition];
          if (live.rows > 0) action(segment, partition, live);
        }
      }
    }
  }

  // Joins neighbours, so that small partitions still fill whole batches.
  void add_stretch(const Stretch& stretch) {
    if (!stretches_.empty() && stretches_.back().segment == stretch.segment &&
        stretches_.back().rows.end == stretch.rows.first) {
      stretches_.back().rows.end = stretch.rows.end;
    } else {
      stretches_.push_back(stretch);
    }
  }

  std::optional<Batch> read_live_rows(Stretch& stretch, RowSpan rows) const {
    const SegmentReader& segment = segments_[stretch.segment];
    if (segment.deleted_bits().empty()) return read_rows(stretch, rows);
    const Selection live = segment.live_rows(rows);
    if (live.empty()) return std::nullopt;
    Batch batch = read_rows(stretch, rows);
    return live.size() == rows.size() ? batch : batch.select(live);
  }

  Batch read_rows(Stretch& stretch, RowSpan rows) const {
    std::vector<Vector> columns;
    columns.reserve(scan_.columns.size());
    for (const uint32_t column : scan_.columns) columns.push_back(read(column, stretch, rows));
    return {rows.size(), std::move(columns)};
  }

  Vector read(uint32_t column, Stretch& stretch, RowSpan rows) const {
    if (column == plans::kRowIdColumn) return row_ids(stretch.segment, rows);
    if (column == plans::kPartitionColumn) return partition_numbers(stretch, rows);
    ColumnReader& reader = segments_[stretch.segment].file().column(column);
    return scan_.row_hash ? reader.select(consecutive_rows(rows.first, rows.size()))
                          : reader.slice(rows.first, rows.size());
  }

  Vector row_ids(size_t segment, RowSpan rows) const {
    Buffer<int64_t> ids(rows.size());
    std::iota(ids.begin(), ids.end(), RowId{folder_.amp(), segment, rows.first}.packed());
    return Vector(ids, {ids[0], ids[ids.size() - 1]});
  }

  Vector partition_numbers(Stretch& stretch, RowSpan rows) const {
    const SegmentFile& file = segments_[stretch.segment].file();
    while (file.partition_rows(stretch.partition).end <= rows.first) ++stretch.partition;
    Buffer<int64_t> numbers(rows.size());
    for (size_t row = rows.first, partition = stretch.partition; row < rows.end; ++partition) {
      const size_t end = std::min(file.partition_rows(partition).end, rows.end);
      std::fill_n(&numbers[row - rows.first], end - row, file.partitions()[partition].number);
      row = end;
    }
    return Vector(numbers, {numbers[0], numbers[numbers.size() - 1]});
  }

  const AmpFolder& folder_;
  const plans::TableScan& scan_;
  plans::AmpMeters& meters_;
  bool started_ = false;
  std::vector<SegmentReader> segments_;
  std::vector<Stretch> stretches_;
  size_t position_ = 0;
};

}  // namespace

OperatorPointer open_table_scan(const AmpFolder& folder, const plans::TableScan& scan,
                                plans::AmpMeters& meters) {
  return std::make_unique<TableScanOperator>(folder, scan, meters);
}

}  // namespace ampsim::amp
