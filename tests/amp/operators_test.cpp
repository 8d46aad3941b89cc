// What SQL cannot steer or see: where batches end, which join method runs, and the order of rows.
#include <gtest/gtest.h>

#include <algorithm>

#include "amp/operators/stages.hpp"
#include "amp/spool/workspace.hpp"
#include "core/row_hash.hpp"
#include "expr/build.hpp"
#include "plans/room_limits.hpp"

namespace ampsim::amp {
namespace {

using plans::JoinKind;
using plans::JoinMethod;
using Rows = std::vector<std::vector<int64_t>>;

constexpr int64_t kNull = -1;
enum Column : uint32_t { kId, kKey, kSecondKey, kPartition, kWidth };
const std::vector<Type> kTypes(kWidth, kBigInt);

expr::Expression column(uint32_t position) {
  return expr::make_column(position, kBigInt, "c");
}

Batch make_table(int64_t row_count, int64_t key_count) {
  std::vector<std::vector<Value>> rows;
  for (int64_t id = 0; id < row_count; ++id) {
    const auto random = [&](int64_t salt, uint64_t count) {
      const uint64_t number = (hash_integer(id * salt + row_count) >> 32) % (count + 1);
      return number == count ? Value() : Value::of_integer(number);
    };
    const Value key = id % 10 == 0 ? Value::of_integer(7) : random(3, key_count);
    rows.push_back({Value::of_integer(id), key, random(5, 3), random(7, 4)});
  }
  return Batch::of_values(kTypes, rows);
}

class Slices final : public Operator {
 public:
  Slices(Batch rows, size_t size) : rows_(std::move(rows)), size_(size) {}

  std::optional<Batch> next() override {
    const size_t count = std::min(size_, rows_.rows() - position_);
    if (count == 0) return std::nullopt;
    return rows_.slice(std::exchange(position_, position_ + count), count);
  }

 private:
  Batch rows_;
  size_t size_;
  size_t position_ = 0;
};

// Spool n of the pipeline is tables[n].
Batch run(const plans::Pipeline& pipeline, const std::vector<Batch>& tables, size_t batch_rows,
          uint64_t memory_limit = UINT64_MAX) {
  const SourceOpener open = [&](const plans::Source& source) {
    return std::make_unique<Slices>(tables[std::get<plans::SpoolScan>(source).spool], batch_rows);
  };
  Workspace workspace(testing::TempDir(), 1, 1);
  workspace.begin_step({.memory = memory_limit});
  const OperatorPointer rows = open_pipeline(pipeline, open, {0, 1, workspace});
  std::vector<Batch> parts;
  while (std::optional<Batch> batch = rows->next()) parts.push_back(*batch);
  EXPECT_EQ(workspace.spilled_in_step() > 0, memory_limit != UINT64_MAX);
  return concatenate(parts, plans::output_types(pipeline));
}

Rows rows_of(const Batch& batch) {
  Rows rows(batch.rows());
  for (size_t index = 0; index < batch.width(); ++index) {
    const Vector& values = batch.column(index);
    const Buffer<int64_t> numbers = values.elements<int64_t>();
    for (size_t row = 0; row < rows.size(); ++row) {
      rows[row].push_back(values.is_null(row) ? kNull : numbers[row]);
    }
  }
  return rows;
}

plans::Pipeline scan(plans::SpoolId spool, std::vector<plans::Stage> stages = {}) {
  return {plans::SpoolScan{spool, kTypes}, std::move(stages)};
}

Batch in_hash_order(const Batch& table, bool by_partition) {
  plans::SortByHash sort{{column(kKey)}};
  if (by_partition) sort.partition = column(kPartition);
  const Batch sorted = run(scan(0, {{sort}}), {table}, kBatchRows);
  Batch without_hash(sorted.rows());
  for (size_t index = 0; index < table.width(); ++index) without_hash.add_column(sorted, index);
  return without_hash;
}

plans::Join make_join(JoinKind kind, bool with_residual, bool on_partition) {
  plans::Join join{kind, scan(1)};
  join.keys = {{column(kKey), column(kKey)}, {column(kSecondKey), column(kSecondKey), true}};
  if (on_partition) join.keys.push_back({column(kPartition), column(kPartition)});
  if (with_residual) join.residual = expr::make_call("<", {column(kId), column(kWidth + kId)});
  return join;
}

void expect_same_rows_as_hash_join(JoinMethod method, JoinKind kind, bool with_residual,
                                   const std::vector<Batch>& tables) {
  const bool by_rowkey = method == JoinMethod::RowkeyMerge;
  const plans::Join hash = make_join(kind, with_residual, by_rowkey);
  const Rows expected = rows_of(run(scan(0, {{hash}}), tables, kBatchRows));
  ASSERT_FALSE(expected.empty());

  plans::Join join = make_join(kind, with_residual, false);
  join.method = method;
  join.ordering_keys = {0};
  if (by_rowkey) join.partitions = plans::JoinKey{column(kPartition), column(kPartition)};
  for (const size_t batch_rows : {size_t{3}, size_t{64}, kBatchRows}) {
    EXPECT_TRUE(rows_of(run(scan(0, {{join}}), tables, batch_rows)) == expected)
        << "kind " << static_cast<int>(kind) << ", batches of " << batch_rows;
  }
}

class JoinMethods : public testing::TestWithParam<JoinMethod> {};

TEST_P(JoinMethods, GiveTheSameRowsInTheSameOrderWhereverBatchesEnd) {
  const JoinMethod method = GetParam();
  const bool by_rowkey = method == JoinMethod::RowkeyMerge;
  const bool sliding = method == JoinMethod::SlidingWindow;
  const std::vector<Batch> tables{in_hash_order(make_table(700, 300), by_rowkey || sliding),
                                  in_hash_order(make_table(500, 400), by_rowkey)};
  for (const JoinKind kind : {JoinKind::Inner, JoinKind::ProbeOuter, JoinKind::FullOuter,
                              JoinKind::ProbeSemi, JoinKind::ProbeAnti, JoinKind::ProbeMark}) {
    if (sliding && kind == JoinKind::FullOuter) continue;
    for (const bool with_residual : {false, true}) {
      expect_same_rows_as_hash_join(method, kind, with_residual, tables);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Operators, JoinMethods,
                         testing::Values(JoinMethod::Hash, JoinMethod::Merge,
                                         JoinMethod::RowkeyMerge, JoinMethod::SlidingWindow));

TEST(Operators, GroupsAndTopRowsDoNotDependOnWhereBatchesEnd) {
  const std::vector<Batch> tables{make_table(3000, 100000)};
  const plans::Aggregate groups{{column(kKey), column(kSecondKey)},
                                {{plans::AggregateFunction::Sum, column(kPartition)}}};
  const plans::Sort top{{{column(kPartition)}, {column(kSecondKey), true}}, 400};
  for (const plans::Pipeline& pipeline : {scan(0, {{groups}}), scan(0, {{top}})}) {
    EXPECT_TRUE(rows_of(run(pipeline, tables, 7)) == rows_of(run(pipeline, tables, kBatchRows)));
  }
}

void expect_same_rows_when_spilled(const plans::Stage& stage, const std::vector<Batch>& tables) {
  const Rows expected = rows_of(run(scan(0, {stage}), tables, kBatchRows));
  ASSERT_FALSE(expected.empty());
  EXPECT_TRUE(rows_of(run(scan(0, {stage}), tables, 1000, 1)) == expected);
}

TEST(Spilling, KeepsTheRowsAndOrderOfEveryKindOfJoin) {
  const std::vector<Batch> tables{make_table(3000, 9000), make_table(8000, 6000)};
  for (const JoinKind kind : {JoinKind::Inner, JoinKind::ProbeOuter, JoinKind::BuildOuter,
                              JoinKind::FullOuter, JoinKind::ProbeSemi, JoinKind::BuildSemi,
                              JoinKind::ProbeAnti, JoinKind::BuildAnti, JoinKind::ProbeMark}) {
    SCOPED_TRACE(static_cast<int>(kind));
    for (const bool with_residual : {false, true}) {
      expect_same_rows_when_spilled({make_join(kind, with_residual, false)}, tables);
    }
  }
}

// So many rows that the parts are split again.
TEST(Spilling, KeepsTheRowsAndOrderOfGroupsSortsAndWindows) {
  using plans::AggregateFunction;
  const std::vector<Batch> tables{make_table(200000, 1000000)};
  const std::vector<plans::SortKey> order{{column(kPartition), true, false}, {column(kSecondKey)}};
  const plans::WindowCall total{.aggregate = {AggregateFunction::Sum, column(kId)}};
  const plans::WindowCall place{plans::WindowFunction::RowNumber};
  const std::vector<plans::Stage> stages{
      {plans::Aggregate{{column(kKey)}, {{AggregateFunction::Sum, column(kPartition)}, {}}}},
      {plans::Sort{order}},
      {plans::Sort{order, 50000}},
      {plans::SortByHash{{column(kKey)}, column(kPartition)}},
      {plans::Window{{column(kKey)}, order, {total}}},
      {plans::Window{{column(kKey)}, order, {total, place}}},
      {plans::Window{{}, order, {total, place}}},
      {plans::Join{JoinKind::ProbeOuter, scan(0), {{column(kKey), column(kId)}}}}};
  for (const plans::Stage& stage : stages) {
    SCOPED_TRACE(&stage - stages.data());
    expect_same_rows_when_spilled(stage, tables);
  }
}

}  // namespace
}  // namespace ampsim::amp
