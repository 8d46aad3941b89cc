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

// Where the rows go that fit no listed partition, if anywhere.
struct ExtraNumbers {
  std::optional<int64_t> no_match;
  std::optional<int64_t> unknown;
};

ExtraNumbers extra_numbers(const Expression& call);

// The combined partition number of `outer` levels and one more below them, which has `count`.
Expression make_combined_number(Expression outer, Expression inner, int64_t count);

// One level's number within a combined partition number. `stride` is the product of the counts of
// the levels below it.
Expression make_level_number(Expression combined, int64_t stride, int64_t count);

// The same call as SQL.
std::string partitioning_to_sql(const Expression& call);

// The ranges of a "range_n" call. However many partitions EACH makes, a clause stays one Span.
class RangePartitions {
 public:
  struct Span {
    Value start;  // NULL for *, as is `end`.
    Value end;
    bool excludes_end = false;  // It stops short of the next span's start.
    int64_t step = 0;           // In held units or months; 0 if it is one partition.
    bool steps_by_months = false;
    int64_t first_partition = 1;
  };

  // Fails unless the ranges rise.
  explicit RangePartitions(const Expression& call);

  const std::vector<Span>& spans() const { return spans_; }
  // The extra partitions aside.
  int64_t listed_count() const { return listed_count_; }

  // Absent if no range holds the value. Partition numbers rise with values.
  std::optional<int64_t> partition_of(Int128 value) const;
  std::optional<int64_t> partition_of(std::string_view value) const;
  // How many partitions of the span lie before the one that holds `value`.
  int64_t steps_into(const Span& span, Int128 value) const;

 private:
  template <class Compare>
  const Span* span_holding(Compare compare_with) const;

  Type type_;
  std::vector<Span> spans_;
  int64_t listed_count_ = 0;
};

}  // namespace ampsim::expr
