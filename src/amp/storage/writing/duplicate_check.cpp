#include "amp/storage/writing/duplicate_check.hpp"

#include "amp/operators/sort/row_order.hpp"
#include "amp/storage/writing/duplicate_judge.hpp"
#include "core/fingerprint.hpp"

namespace ampsim::amp {
namespace {

// Calls action(span) for each stretch of equal keys.
template <class Key, class Action>
void for_each_equal_span(const Buffer<Key>& keys, RowSpan within, Action action) {
  for (RowSpan span{within.first, within.first}; span.first < within.end; span.first = span.end) {
    while (span.end < within.end && keys[span.end] == keys[span.first]) ++span.end;
    action(span);
  }
}

// Compares new rows with one another, within groups, about a batch of rows at a time.
class GroupComparer {
 public:
  explicit GroupComparer(DuplicateJudge& judge) : judge_(judge) {}

  // In order of arrival.
  void add_group(std::span<const uint32_t> rows) {
    if (rows.size() < 2) return;
    groups_.push_back({rows_.size(), rows_.size() + rows.size()});
    rows_.append(rows.data(), rows.size());
    if (rows_.size() >= kBatchRows) flush();
  }

  // Each round keeps the first row of every group and compares the rest with it. So a row meets
  // only rows that are kept, and a million equal rows take one round.
  void flush() {
    const auto is_dropped = [&](uint32_t row) { return judge_.dropped()[row] != 0; };
    uint32_t* rows = rows_.data();
    while (!groups_.empty()) {
      if (judge_.judge(take_leaders(), judge_.new_rows())) {
        for (RowSpan& group : groups_) {
          group.end = std::remove_if(rows + group.first, rows + group.end, is_dropped) - rows;
        }
      }
      std::erase_if(groups_, [](RowSpan group) { return group.size() < 2; });
    }
    rows_.shrink(0);
  }

 private:
  // Takes the first row out of each group, and pairs the others with it.
  ComparedRows take_leaders() {
    ComparedRows pairs{Selection(rows_.size()), Selection(rows_.size())};
    size_t count = 0;
    for (RowSpan& group : groups_) {
      const uint32_t leader = rows_[group.first++];
      std::copy_n(rows_.data() + group.first, group.size(), pairs.later.data() + count);
      std::fill_n(pairs.earlier.data() + count, group.size(), leader);
      count += group.size();
    }
    pairs.later.shrink(count);
    pairs.earlier.shrink(count);
    return pairs;
  }

  DuplicateJudge& judge_;
  GrowingBuffer<uint32_t> rows_;
  std::vector<RowSpan> groups_;  // Spans of rows_.
};

// Compares new rows with stored ones, a batch of pairs at a time.
class PairComparer {
 public:
  PairComparer(DuplicateJudge& judge, const SegmentReader& segment)
      : judge_(judge), stored_rows_([&segment](uint32_t column, const Selection& rows) {
          return segment.column(column).select(rows);
        }) {}

  void add_pairs(uint32_t new_row, std::span<const uint32_t> stored) {
    while (!stored.empty() && judge_.dropped()[new_row] == 0) {
      const size_t count = std::min(stored.size(), kBatchRows - later_.size());
      std::fill_n(later_.extend(count), count, new_row);
      earlier_.append(stored.data(), count);
      stored = stored.subspan(count);
      if (later_.size() == kBatchRows) flush();
    }
  }

  void flush() { judge_.judge({later_.finish(), earlier_.finish()}, stored_rows_); }

 private:
  DuplicateJudge& judge_;
  RowSource stored_rows_;
  GrowingBuffer<uint32_t> later_;
  GrowingBuffer<uint32_t> earlier_;
};

class DuplicateCheck {
 public:
  DuplicateCheck(const plans::TableSink& table, const SortedRun& run)
      : table_(table),
        run_(run),
        partitions_(run.partition_totals()),
        hash_range_(run.hash_range()),
        judge_(table, run.rows) {}

  CheckedRows run_pairwise(std::span<const SegmentReader> stored) {
    GroupComparer groups(judge_);
    const Selection rows = consecutive_rows(0, run_.rows.rows());
    for_each_group([&](RowSpan group) { groups.add_group({&rows[group.first], group.size()}); });
    groups.flush();

    uint64_t comparisons = 0;
    for (const SegmentReader& segment : stored) {
      if (table_.unique_index && !keys_may_overlap(segment.file())) continue;
      PairComparer pairs(judge_, segment);
      for_each_match(segment, [&](RowSpan group, std::span<const uint32_t> matches) {
        comparisons += group.size() * matches.size();
        for (size_t row = group.first; row < group.end; ++row) pairs.add_pairs(row, matches);
      });
      pairs.flush();
    }
    return {kept_rows(), table_.unique_index ? 0 : comparisons + comparisons_among_new_rows()};
  }

  CheckedRows run_hashed(std::span<const SegmentReader> stored) {
    const Buffer<int64_t> by_row = fingerprints(run_.rows);
    const SortColumn key{Vector(by_row)};
    const Selection order = sort_rows({&key, 1}, by_row.size()).rows;
    const Buffer<int64_t> ascending = gather(by_row.data(), order);
    GroupComparer groups(judge_);
    for_each_equal_span(ascending, {0, order.size()}, [&](RowSpan span) {
      groups.add_group({&order[span.first], span.size()});
    });
    groups.flush();

    for (const SegmentReader& segment : stored) {
      PairComparer pairs(judge_, segment);
      const Selection candidates = all_matches(segment);
      if (candidates.empty()) continue;
      Batch rows(candidates.size());
      for (uint32_t column = 0; column < table_.types.size(); ++column) {
        rows.add_column(segment.column(column).select(candidates));
      }
      const Buffer<int64_t> wanted = fingerprints(rows);
      for (size_t index = 0; index < candidates.size(); ++index) {
        const auto [first, end] =
            std::equal_range(ascending.begin(), ascending.end(), wanted[index]);
        for (const int64_t* found = first; found != end; ++found) {
          pairs.add_pairs(order[found - ascending.begin()], {&candidates[index], 1});
        }
      }
      pairs.flush();
    }
    return {kept_rows()};
  }

 private:
  Selection kept_rows() const {
    return rows_without_flag(judge_.dropped().data(), judge_.dropped().size());
  }

  template <class Action>
  void for_each_partition(Action action) const {
    size_t first = 0;
    for (const PartitionTotals& partition : partitions_) {
      action(partition.number, RowSpan{first, first + partition.rows});
      first += partition.rows;
    }
  }

  // A group is the new rows of one partition and row hash.
  template <class Action>
  void for_each_group(Action action) const {
    for_each_partition(
        [&](int64_t /*number*/, RowSpan rows) { for_each_equal_span(run_.hashes, rows, action); });
  }

  // Calls action(group, rows) for each group that has live rows in the segment.
  template <class Action>
  void for_each_match(const SegmentReader& segment, Action action) const {
    const plans::HashRange stored = segment.hash_range();
    if (stored.highest < hash_range_.lowest || hash_range_.highest < stored.lowest) return;
    GrowingBuffer<uint32_t> live;
    for_each_partition([&](int64_t number, RowSpan new_rows) {
      const RowSpan found = segment.find_partitions({number, number});
      if (found.size() == 0) return;
      RowSpan ahead = segment.file().partition_rows(found.first);
      for_each_equal_span(run_.hashes, new_rows, [&](RowSpan group) {
        live.shrink(0);
        segment.find_live_rows(run_.hashes[group.first], ahead, live);
        if (!live.empty()) action(group, std::span<const uint32_t>(live.data(), live.size()));
      });
    });
  }

  Selection all_matches(const SegmentReader& segment) const {
    GrowingBuffer<uint32_t> rows;
    for_each_match(segment, [&](RowSpan /*group*/, std::span<const uint32_t> matches) {
      rows.append(matches.data(), matches.size());
    });
    return rows.finish();
  }

  // Keys often arrive in order, and then the runs of a large load need not look at one another.
  bool keys_may_overlap(SegmentFile& file) const {
    for (const uint32_t column : table_.primary_index) {
      const Vector& values = run_.rows.column(column);
      if (values.is_text() || values.may_have_nulls() || values.layout() > Layout::Int64) continue;
      if (!file.column(column).may_hold(values.range())) return false;
    }
    return true;
  }

  uint64_t comparisons_among_new_rows() const {
    uint64_t count = 0;
    for_each_group([&](RowSpan group) {
      for (size_t row = group.first, kept = 0; row < group.end; ++row) {
        count += kept;
        kept += judge_.dropped()[row] == 0;
      }
    });
    return count;
  }

  Buffer<int64_t> fingerprints(const Batch& rows) const {
    return ampsim::fingerprints(rows, table_.types).as<int64_t>();
  }

  const plans::TableSink& table_;
  const SortedRun& run_;
  Buffer<PartitionTotals> partitions_;
  plans::HashRange hash_range_;
  DuplicateJudge judge_;
};

}  // namespace

bool needs_duplicate_check(const plans::TableSink& table) {
  return !table.primary_index.empty() &&
         (table.unique_index || table.duplicate_rows != plans::DuplicateRows::Keep);
}

CheckedRows check_duplicates(const plans::TableSink& table, const SortedRun& run,
                             std::span<const SegmentReader> stored) {
  DuplicateCheck check(table, run);
  const bool hashed = table.hashed_duplicate_check && !table.unique_index;
  return hashed ? check.run_hashed(stored) : check.run_pairwise(stored);
}

}  // namespace ampsim::amp
