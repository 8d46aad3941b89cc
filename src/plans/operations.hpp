#pragma once

#include <optional>
#include <vector>

#include "expr/expression.hpp"

// Parts that logical plans and steps describe in the same way.
namespace ampsim::plans {

struct SortKey {
  expr::Expression value;
  bool descending = false;
  bool nulls_first = true;  // In the output, whatever the direction.

  bool operator==(const SortKey&) const = default;
};

// Every other aggregate is built from these, and each of these can be computed in two phases.
enum class AggregateFunction : uint8_t { CountRows, Count, Sum, Min, Max };

struct AggregateCall {
  AggregateFunction function = AggregateFunction::CountRows;
  expr::Expression argument;  // Unused by CountRows.

  // A count is BIGINT. An exact sum is DECIMAL(38, the argument's scale), so that whether it
  // overflows its SQL type, in a cast that follows, never depends on the order of the rows. A sum
  // of intervals is an interval of the greatest precision.
  Type result_type() const;

  bool operator==(const AggregateCall&) const = default;
};

enum class WindowFunction : uint8_t {
  Aggregate,
  RowNumber,
  Rank,
  DenseRank,
  FirstValue,
  LastValue,
};

// LAG and LEAD are FirstValue over a frame of one row. An empty frame gives NULL, or a count of 0.
struct WindowCall {
  WindowFunction function = WindowFunction::Aggregate;
  AggregateCall aggregate;  // FirstValue and LastValue use only its argument.
  // The frame in rows from the current one, negative for preceding; absent for unbounded.
  std::optional<int64_t> frame_start;
  std::optional<int64_t> frame_end;
  bool ignore_nulls = false;

  // Row numbers and ranks are BIGINT.
  Type result_type() const;

  bool operator==(const WindowCall&) const = default;
};

}  // namespace ampsim::plans
