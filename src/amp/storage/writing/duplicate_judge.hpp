#pragma once

#include "amp/storage/writing/row_comparison.hpp"
#include "core/batch.hpp"
#include "core/error.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::amp {

// Decides what becomes of new rows that may clash with earlier ones. A row that is equal in every
// column is a duplicate row even where it also repeats a unique index value.
class DuplicateJudge {
 public:
  // Both must outlive the judge.
  DuplicateJudge(const plans::TableSink& table, const Batch& new_rows);

  const RowSource& new_rows() const { return source_; }
  const Flags& dropped() const { return dropped_; }

  // Each pair is a new row and one of `earlier`. Fails with 2801 or 2802, or notes the rows to drop
  // and returns whether there were any.
  bool judge(const RowPairs& pairs, const RowSource& earlier);

 private:
  [[noreturn]] void fail_on_row(ErrorCode code, const char* what, size_t row) const;

  const plans::TableSink& table_;
  const Batch& rows_;
  RowSource source_;
  // Rows clash if they agree in the first list, and are duplicates if they also do in the second.
  std::vector<uint32_t> clash_columns_;
  std::vector<uint32_t> other_columns_;
  Flags dropped_;
};

}  // namespace ampsim::amp
