#pragma once

#include <span>
#include <unordered_map>
#include <utility>

#include "pe/optimizer/column_set.hpp"
#include "plans/step.hpp"

namespace ampsim::pe {
struct ColumnStatistics;
}

namespace ampsim::pe::optimizer {

using plans::Confidence;

class TableEstimates;

struct Size {
  double rows = 1;
  Confidence confidence = Confidence::High;
};

// What the optimizer believes of a column. A share is a fraction of the rows.
struct ColumnProfile {
  double distinct = 1;
  bool distinct_is_guess = true;  // Then `distinct` is only an upper bound.
  bool nullable = true;
  double null_share = 0;
  double top_share = 0;   // Of the most frequent value.
  double kept_share = 1;  // By earlier tests of this column, of the rows that its statistics saw.

  // Where it comes from, if it is a table's column.
  const logical::TableScan* scan = nullptr;
  uint32_t position = 0;
  double table_rows = 0;
  const ColumnStatistics* statistics = nullptr;  // An expression can have them too.
  const TableEstimates* table = nullptr;         // For what is known of groups of its columns.
  bool is_grouped = false;
  std::optional<uint32_t> read_on_amp;  // Certain, if a primary-index lookup reads it.

  // After a GROUP BY the values remain, but not how often they occur.
  void forget_frequencies();
};

// Estimates from statistics and one-AMP samples, never from the data itself: it can be misled, as
// the real optimizer is. It is told of each node from the bottom up.
class Estimator {
 public:
  Estimator(uint32_t amp_count, bool extrapolates)
      : amp_count_(amp_count), extrapolates_(extrapolates) {}

  Size scan(const logical::TableScan& scan);
  Size generate(const logical::Generate& generate);
  // Also narrows the profiles of the columns that are tested.
  Size filter(Size input, const Conditions& conditions);
  Size group(Size input, std::span<const Expression> keys) const;
  void define(ColumnId column, const ColumnProfile& profile) { profiles_[column] = profile; }

  ColumnProfile profile(const Expression& expression) const;
  // Of the combination of these keys, not limited by any filter on other columns.
  double distinct_values(std::span<const Expression* const> keys) const;
  // The share of the busiest AMP if rows are placed by the hash of these keys.
  double busiest_share(std::span<const Expression* const> keys, bool with_nulls) const;
  double even_share() const { return 1.0 / amp_count_; }
  uint32_t amp_count() const { return amp_count_; }
  // For EXPLAIN: the tables whose statistics have been extrapolated since the last call.
  std::vector<std::string> take_extrapolated() const { return std::exchange(unreported_, {}); }

 private:
  const TableEstimates& estimates_of(const std::shared_ptr<const Table>& table);
  void define_subjects(const logical::TableScan& scan, const TableEstimates& table);

  uint32_t amp_count_;
  bool extrapolates_;
  std::unordered_map<const Table*, std::shared_ptr<const TableEstimates>> tables_;
  mutable std::vector<std::string> unreported_;
  std::vector<std::pair<Expression, ColumnProfile>> subjects_;  // Expressions with statistics.
  std::unordered_map<ColumnId, ColumnProfile> profiles_;
};

// Counted bytes that a value of this type is expected to take.
double expected_bytes(const Type& type);

// What looking such a key up in a hash table touches.
double cache_lines_of(std::span<const Expression* const> keys);

std::vector<const Expression*> pointers_to(std::span<const Expression> expressions);

}  // namespace ampsim::pe::optimizer
