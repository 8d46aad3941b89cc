#pragma once

#include <functional>

#include "core/batch.hpp"
#include "core/error.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::amp {

// Gives one column's values for some rows.
using RowSource = std::function<Vector(uint32_t column, const Selection& rows)>;

// Pair i is the new row `later[i]` and the row `earlier[i]`, which may be new or stored.
struct ComparedRows {
  Selection later;
  Selection earlier;

  bool empty() const { return later.empty(); }
};

// Decides what becomes of new rows that may clash with earlier ones. A row that is equal in every
// column is a duplicate row even where it also repeats a unique index value.
class DuplicateJudge {
 public:
  // Both must outlive the judge.
  DuplicateJudge(const plans::TableSink& table, const Batch& new_rows);

  const RowSource& new_rows() const { return source_; }
  const Flags& dropped() const { return dropped_; }

  // Fails with 2801 or 2802, or notes the rows to drop and returns whether there were any.
  bool judge(const ComparedRows& pairs, const RowSource& earlier);

 private:
  ComparedRows equal_pairs(ComparedRows pairs, const RowSource& earlier,
                           std::span<const uint32_t> columns) const;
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
