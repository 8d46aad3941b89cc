#include "plans/serialization.hpp"

#include <gtest/gtest.h>

namespace ampsim::plans {
namespace {

expr::Expression column(uint32_t position) {
  return {.kind = expr::Expression::Kind::Column, .type = kBigInt, .column = position, .name = "k"};
}

TEST(Serialization, AStepArrivesWhole) {
  const expr::Expression text{.type = Type::varchar(3), .value = Value::of_text({"a\0b", 3})};
  const expr::Expression huge{.type = Type::decimal(38, 2),
                              .value = Value::of_integer(Int128{1} << 100)};
  const Pipeline build{SpoolScan{4, {kBigInt}}, {{Filter{text}}}};
  const TableScan scan{.table = "t", .segments = {{.amp = 7, .rows = 9}}, .row_hash = 5};
  const Step step{
      .only_amp = 7,
      .pipeline = {scan,
                   {{Join{JoinKind::BuildAnti, build, {{column(0), column(1), true}}, huge}},
                    {Sort{{{column(2), true}}, 10}}}},
      .sink = SpoolSink{5, Movement::Redistribute, {column(0)}},
      .last_use = {4}};
  const Command command = RunStep{step, 1000};
  EXPECT_TRUE(deserialize_command(serialize(command)) == command);
}

TEST(Serialization, AReportArrivesWhole) {
  const Report report{.failure = Failure{2646, "No more spool space."},
                      .amps = {{.amp = 3, .cpu_seconds = 0.25, .rows_kept = 8}},
                      .changes = {{.amp = 3, .segments = {{.amp = 3}}, .rows_inserted = 8}}};
  EXPECT_TRUE(deserialize_report(serialize(report)) == report);
}

}  // namespace
}  // namespace ampsim::plans
