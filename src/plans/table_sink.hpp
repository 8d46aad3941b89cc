#pragma once

#include "expr/expression.hpp"
#include "plans/sources.hpp"

namespace ampsim::plans {

enum class DuplicateRows : uint8_t { Keep, Drop, Fail };

// A row for which `violation`, over the table's columns, is true fails the step.
struct RowCheck {
  expr::Expression violation;
  int code = 0;
  std::string message;

  bool operator==(const RowCheck&) const = default;
};

// Turns a TableSink's deletions into updates of columns that do not place a row. The spool has
// each row's id, then its new values, then whatever else `checks` read.
struct ColumnUpdates {
  std::vector<uint32_t> columns;  // Positions in the table; none if the rows are deleted.
  std::vector<RowCheck> checks;   // Over the spool's columns.

  bool operator==(const ColumnUpdates&) const = default;
};

// Changes a table on each AMP: first deletes rows, then adds the pipeline's, which have the table's
// columns and are already on their AMP. It only writes new files; the catalog decides whether they
// ever count.
struct TableSink {
  std::string table;
  std::vector<std::string> column_names;
  std::vector<Type> types;
  std::vector<uint32_t> primary_index;  // Empty for NoPI.
  bool unique_index = false;
  bool is_secondary_index = false;  // A repeated unique key is then error 2803, not 2801.
  DuplicateRows duplicate_rows = DuplicateRows::Keep;
  // Finds duplicate rows by hashing whole rows, instead of comparing all rows of one row hash.
  bool hashed_duplicate_check = false;
  // Over the table's columns: a row's combined partition number, or NULL if it fits none (5728).
  std::optional<expr::Expression> partition;
  std::vector<RowCheck> checks;

  std::vector<Segment> segments;
  // From 1 to 2^43, and used once in a database's life: file ids come from it.
  uint64_t write_id = 0;
  std::optional<SpoolId> deletions;    // Its first column has ids of this AMP's rows.
  bool deletions_must_differ = false;  // An id that comes twice is error 7547.
  ColumnUpdates updates;

  bool operator==(const TableSink&) const = default;
};

}  // namespace ampsim::plans
