#include "amp/storage/writing/duplicate_check.hpp"

#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

// Gathers pairs until there is a batch of them.
class PairCollector {
 public:
  bool is_full() const { return left_.size() >= kBatchRows; }

  void add(size_t left, size_t right) {
    left_.push_back(static_cast<uint32_t>(left));
    right_.push_back(static_cast<uint32_t>(right));
  }
  RowPairs take() { return {left_.finish(), right_.finish()}; }

 private:
  GrowingBuffer<uint32_t> left_;
  GrowingBuffer<uint32_t> right_;
};

// Pairs the first row of each group with the group's other rows, then takes it out of the group.
RowPairs pair_with_leaders(std::vector<RowSpan>& groups, const Selection& rows) {
  RowPairs pairs{Selection(rows.size()), Selection(rows.size())};
  size_t count = 0;
  for (RowSpan& group : groups) {
    const uint32_t leader = rows[group.first++];
    std::copy_n(rows.data() + group.first, group.size(), pairs.left.data() + count);
    std::fill_n(pairs.right.data() + count, group.size(), leader);
    count += group.size();
  }
  pairs.left.shrink(count);
  pairs.right.shrink(count);
  return pairs;
}

}  // namespace

bool DuplicateCheck::is_needed(const plans::TableSink& table) {
  return !table.primary_index.empty() &&
         (table.unique_index || table.duplicate_rows != plans::DuplicateRows::Keep);
}

DuplicateCheck::DuplicateCheck(const plans::TableSink& table, const SortedRun& run)
    : table_(table),
      run_(run),
      new_rows_([&run](uint32_t column, const Selection& rows) {
        return run.rows.column(column).select(rows);
      }),
      partitions_(run.partition_totals()),
      dropped_(run.rows.rows(), 0) {
  const std::vector<uint32_t>& key = table.primary_index;
  for (uint32_t column = 0; column < table.types.size(); ++column) {
    if (std::find(key.begin(), key.end(), column) == key.end()) other_columns_.push_back(column);
  }
  // Rows of one hash nearly always agree in the index, so it is compared last.
  if (!table.unique_index) clash_columns_ = std::exchange(other_columns_, {});
  clash_columns_.insert(clash_columns_.end(), key.begin(), key.end());
}

// A group is the new rows of one partition and row hash.
template <class Action>
void DuplicateCheck::for_each_group(RowSpan rows, Action action) const {
  const uint32_t* hashes = run_.hashes.data();
  for (RowSpan group{rows.first, rows.first}; group.first < rows.end; group.first = group.end) {
    while (group.end < rows.end && hashes[group.end] == hashes[group.first]) ++group.end;
    action(group);
  }
}

template <class Action>
void DuplicateCheck::for_each_partition(Action action) const {
  size_t first = 0;
  for (const PartitionTotals& partition : partitions_) {
    action(partition.number, RowSpan{first, first + partition.rows});
    first += partition.rows;
  }
}

void DuplicateCheck::compare_new_rows() {
  std::vector<RowSpan> groups;
  GrowingBuffer<uint32_t> rows;
  for_each_partition([&](int64_t /*number*/, RowSpan partition) {
    for_each_group(partition, [&](RowSpan group) {
      if (group.size() == 1) return;
      groups.push_back({rows.size(), rows.size() + group.size()});
      for (size_t row = group.first; row < group.end; ++row) rows.push_back(row);
      if (rows.size() >= kBatchRows) compare_within(std::exchange(groups, {}), rows.finish());
    });
  });
  compare_within(std::move(groups), rows.finish());
}

// Each round keeps the first row of every group and compares the rest with it. So a row meets only
// rows that are kept, and a million equal rows take one round. The groups are spans of `rows`.
void DuplicateCheck::compare_within(std::vector<RowSpan> groups, Selection rows) {
  const auto is_dropped = [&](uint32_t row) { return dropped_[row] != 0; };
  while (!groups.empty()) {
    if (judge(pair_with_leaders(groups, rows), new_rows_)) {
      for (RowSpan& group : groups) {
        uint32_t* start = rows.data();
        group.end = std::remove_if(start + group.first, start + group.end, is_dropped) - start;
      }
    }
    std::erase_if(groups, [](RowSpan group) { return group.size() < 2; });
  }
}

void DuplicateCheck::compare_with(const SegmentReader& segment) {
  if (table_.unique_index && !keys_may_overlap(segment.file())) return;
  for_each_partition([&](int64_t number, RowSpan new_rows) {
    const RowSpan found = segment.find_partitions({number, number});
    if (found.size() == 0) return;
    compare_partition(new_rows, segment, segment.file().partition_rows(found.first));
  });
}

// Keys often arrive in order, and then the runs of a large load need not look at one another.
bool DuplicateCheck::keys_may_overlap(SegmentFile& file) const {
  return std::all_of(
      table_.primary_index.begin(), table_.primary_index.end(), [&](uint32_t column) {
        const Vector& values = run_.rows.column(column);
        if (values.is_text() || values.may_have_nulls() || values.layout() > Layout::Int64)
          return true;
        const Range stored = file.column(column).range();
        return values.range().min <= stored.max && stored.min <= values.range().max;
      });
}

void DuplicateCheck::compare_partition(RowSpan new_rows, const SegmentReader& segment,
                                       RowSpan stored_rows) {
  SegmentFile& file = segment.file();
  const RowSource stored = [&](uint32_t column, const Selection& rows) {
    return file.column(column).select(rows);
  };
  PairCollector pairs;
  std::vector<uint32_t> live;
  for_each_group(new_rows, [&](RowSpan group) {
    const RowSpan matches = file.rows_of_hash(run_.hashes[group.first], stored_rows);
    stored_rows.first = matches.end;
    live.clear();
    for (size_t row = matches.first; row < matches.end; ++row) {
      if (!segment.is_deleted(row)) live.push_back(row);
    }
    stored_comparisons_ += group.size() * live.size();
    for (size_t row = group.first; row < group.end; ++row) {
      for (size_t index = 0; index < live.size() && dropped_[row] == 0; ++index) {
        pairs.add(row, live[index]);
        if (pairs.is_full()) judge(pairs.take(), stored);
      }
    }
  });
  judge(pairs.take(), stored);
}

// Pairs are a new row and an earlier one. Returns whether any new row was dropped.
bool DuplicateCheck::judge(const RowPairs& pairs, const RowSource& earlier) {
  const RowPairs clashes = equal_pairs(pairs, new_rows_, earlier, clash_columns_, table_.types);
  if (clashes.size() == 0) return false;
  if (table_.duplicate_rows != plans::DuplicateRows::Keep) {
    const RowPairs same = equal_pairs(clashes, new_rows_, earlier, other_columns_, table_.types);
    for (const uint32_t row : same.left) {
      if (table_.duplicate_rows == plans::DuplicateRows::Fail) {
        fail_on_row(ErrorCode::DuplicateRow, "Duplicate row", row);
      }
      dropped_[row] = 1;
    }
  }
  for (const uint32_t row : clashes.left) {
    if (dropped_[row] != 0) continue;
    fail_on_row(ErrorCode::DuplicatePrimaryKey, "Duplicate unique prime key", row);
  }
  return true;
}

void DuplicateCheck::fail_on_row(ErrorCode code, const char* what, size_t row) const {
  std::string key;
  for (const uint32_t column : table_.primary_index) {
    const Value value = run_.rows.column(column).value(row);
    key += fmt::format("{}{} = {}", key.empty() ? "" : ", ", table_.column_names[column],
                       expr::to_sql(expr::make_constant(value, table_.types[column])));
  }
  fail(code, "{} error in {}: {}.", what, table_.table, key);
}

uint64_t DuplicateCheck::comparisons() const {
  if (table_.unique_index) return 0;
  uint64_t count = stored_comparisons_;
  for_each_partition([&](int64_t /*number*/, RowSpan partition) {
    for_each_group(partition, [&](RowSpan group) {
      for (size_t row = group.first, kept = 0; row < group.end; ++row) {
        count += kept;
        kept += dropped_[row] == 0;
      }
    });
  });
  return count;
}

}  // namespace ampsim::amp
