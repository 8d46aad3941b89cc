#pragma once

#include <optional>

#include "expr/expression.hpp"

// RANGE_N and CASE_N: calls that give a row's partition number, from 1, or NULL if it has none.
namespace ampsim::expr {

// The partitions that follow the listed ones.
enum class ExtraPartitions : uint8_t {
  None,
  NoMatch,   // NO RANGE
  Unknown,   // UNKNOWN
  Separate,  // NO RANGE, UNKNOWN
  Shared,    // NO RANGE OR UNKNOWN
};

// start [AND end] [EACH size], all constants.
struct RangeClause {
  std::optional<Expression> start;  // Absent for *.
  std::optional<Expression> end;    // Absent for *, and where no end is written.
  bool ends_with_asterisk = false;
  std::optional<Expression> each;
};

Expression make_range_n(Expression test, std::vector<RangeClause> ranges, ExtraPartitions extras);
Expression make_case_n(std::vector<Expression> conditions, ExtraPartitions extras);

// Of a "range_n" or "case_n" call, the extra ones included.
int64_t partition_count(const Expression& call);

}  // namespace ampsim::expr
