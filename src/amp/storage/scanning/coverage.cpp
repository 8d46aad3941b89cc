#include "amp/storage/scanning/coverage.hpp"

#include <numeric>
#include <set>

#include "amp/operators/sort/row_order.hpp"
#include "amp/storage/segments/touched_blocks.hpp"
#include "core/counted_size.hpp"
#include "core/error.hpp"
#include "core/row_hash.hpp"
#include "core/vector_builder.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::amp {
namespace {

// The row hashes or partition numbers that a spool asks for: ascending, without repeats.
Buffer<int64_t> wanted_by(const plans::SpoolLookup& lookup, Operator& rows) {
  std::vector<std::unique_ptr<expr::Evaluator>> evaluators;
  evaluators.reserve(lookup.values.size());
  for (const expr::Expression& value : lookup.values) evaluators.push_back(expr::compile(value));
  VectorBuilder wanted(Representation::Integer);
  while (const std::optional<Batch> batch = rows.next()) {
    std::vector<Vector> values;
    values.reserve(evaluators.size());
    for (const auto& evaluator : evaluators) values.push_back(evaluator->evaluate(*batch));
    const Flags& nulls = values[0].nulls();
    if (!lookup.level) {
      wanted.append(hashes_as_numbers(row_hashes(values)));
    } else if (nulls.empty()) {
      wanted.append(values[0]);
    } else {
      wanted.append(values[0].select(rows_without_flag(nulls.data(), nulls.size())).with_nulls({}));
    }
  }
  const SortColumn all{wanted.finish()};
  const RowOrder order = sort_rows({&all, 1}, all.values.size());
  const Selection firsts = rows_with_flag(order.differs.data(), order.differs.size());
  return all.values.select(gather(order.rows.data(), firsts)).elements<int64_t>();
}

class Coverage {
 public:
  Coverage(const plans::TableScan& scan, std::span<const SegmentReader> segments,
           plans::AmpMeters& meters)
      : scan_(scan), segments_(segments), meters_(meters) {}

  void keep_only(plans::PartitionLevelShape level, Buffer<int64_t> numbers) {
    level_ = level;
    level_numbers_ = std::move(numbers);
  }

  std::vector<Stretch> whole_partitions() {
    std::vector<Stretch> stretches;
    uint64_t bytes = 0;
    for_each_partition([&](size_t segment, RowSpan rows, const PartitionTotals& live) {
      meters_.rows_read += live.rows;
      bytes += live.counted_bytes;
      stretches.push_back({segment, live.number, rows});
    });
    meters_.io_count += counted_blocks(bytes);
    return stretches;
  }

  // Each hash costs a block in each partition that has to be probed, whether or not it is there.
  std::vector<Stretch> rows_of_hashes(std::span<const uint32_t> hashes, uint32_t amp_count) {
    std::vector<Stretch> stretches;
    TouchedBlocks blocks(segments_, amp_count);
    std::set<int64_t> probed;
    uint64_t bytes = 0;
    for_each_partition([&](size_t segment, RowSpan rows, const PartitionTotals& live) {
      if (probed.insert(live.number).second) blocks.touch(live.number, hashes);
      const Selection found = find(segments_[segment], rows, hashes);
      if (found.empty()) return;
      const Buffer<uint32_t> sizes = segments_[segment].row_sizes(found);
      bytes = std::accumulate(sizes.begin(), sizes.end(), bytes);
      meters_.rows_read += found.size();
      stretches.push_back({segment, live.number, {0, found.size()}, found});
    });
    meters_.io_count += std::max(blocks.count(), counted_blocks(bytes));
    return stretches;
  }

 private:
  static Selection find(const SegmentReader& segment, RowSpan ahead,
                        std::span<const uint32_t> hashes) {
    GrowingBuffer<uint32_t> found;
    const plans::HashRange range = segment.hash_range();
    for (auto hash = std::lower_bound(hashes.begin(), hashes.end(), range.lowest);
         hash != hashes.end() && *hash <= range.highest && ahead.size() > 0; ++hash) {
      segment.find_live_rows(*hash, ahead, found);
    }
    return found.finish();
  }

  bool is_wanted(int64_t partition) const {
    return !level_ || std::binary_search(level_numbers_.begin(), level_numbers_.end(),
                                         (partition - 1) / level_->stride % level_->count + 1);
  }

  // Those that are not eliminated and have live rows.
  template <class Action>
  void for_each_partition(Action action) const {
    const std::vector<plans::PartitionRange> all{{INT64_MIN, INT64_MAX}};
    for (size_t index = 0; index < segments_.size(); ++index) {
      const SegmentReader& segment = segments_[index];
      for (const plans::PartitionRange& range : scan_.partitions ? *scan_.partitions : all) {
        const RowSpan found = segment.find_partitions(range);
        for (size_t partition = found.first; partition < found.end; ++partition) {
          const PartitionTotals& live = segment.live_partitions()[partition];
          if (live.rows == 0 || !is_wanted(live.number)) continue;
          action(index, segment.file().partition_rows(partition), live);
        }
      }
    }
  }

  const plans::TableScan& scan_;
  std::span<const SegmentReader> segments_;
  plans::AmpMeters& meters_;
  std::optional<plans::PartitionLevelShape> level_;
  Buffer<int64_t> level_numbers_;
};

bool may_match(const SegmentReader& segment, size_t block,
               std::span<const plans::ColumnBounds> bounds) {
  return std::all_of(bounds.begin(), bounds.end(), [&](const plans::ColumnBounds& wanted) {
    return segment.column(wanted.column).may_hold({wanted.min, wanted.max}, block);
  });
}

// Nothing if they could be in any block.
std::optional<std::set<size_t>> blocks_with(std::span<const plans::ColumnExtreme> extremes,
                                            const SegmentReader& segment) {
  if (extremes.empty() || !segment.deleted_bits().empty()) return std::nullopt;
  std::set<size_t> blocks;
  for (const auto& [column, greatest] : extremes) {
    const auto found = segment.column(column).blocks_with_extreme(greatest);
    if (!found) return std::nullopt;
    blocks.insert(found->begin(), found->end());
  }
  return blocks;
}

}  // namespace

std::vector<Stretch> cover_scan(const plans::TableScan& scan,
                                std::span<const SegmentReader> segments, Operator* lookup_rows,
                                uint32_t amp_count, plans::AmpMeters& meters) {
  Coverage coverage(scan, segments, meters);
  std::optional<std::vector<uint32_t>> hashes;
  if (scan.lookup) {
    ensure(lookup_rows != nullptr, "a scan with a lookup is given its spool");
    const Buffer<int64_t> wanted = wanted_by(*scan.lookup, *lookup_rows);
    if (scan.lookup->level) {
      coverage.keep_only(*scan.lookup->level, wanted);
    } else {
      hashes.emplace(wanted.begin(), wanted.end());
    }
  }
  if (scan.row_hash) hashes.emplace(1, *scan.row_hash);
  return hashes ? coverage.rows_of_hashes(*hashes, amp_count) : coverage.whole_partitions();
}

std::vector<Stretch> skip_blocks(const std::vector<Stretch>& stretches,
                                 std::span<const SegmentReader> segments,
                                 const plans::TableScan& scan) {
  std::vector<std::optional<std::set<size_t>>> telling;
  telling.reserve(segments.size());
  for (const SegmentReader& segment : segments)
    telling.push_back(blocks_with(scan.extremes, segment));
  std::vector<Stretch> kept;
  for (Stretch rest : stretches) {
    if (!rest.is_adjacent()) {
      kept.push_back(rest);
      continue;
    }
    for (bool extends = false; rest.span.size() > 0;) {
      const size_t block = rest.span.first / kBoundsBlockRows;
      const size_t end = std::min((block + 1) * kBoundsBlockRows, rest.span.end);
      const Stretch piece = rest.take(end - rest.span.first);
      const std::optional<std::set<size_t>>& only = telling[rest.segment];
      const bool matches =
          only ? only->contains(block) : may_match(segments[rest.segment], block, scan.bounds);
      if (matches && !extends) kept.push_back(piece);
      if (matches) kept.back().span.end = end;
      extends = matches;
    }
  }
  return kept;
}

}  // namespace ampsim::amp
