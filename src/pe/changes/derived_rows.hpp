#pragma once

#include "pe/changes/row_sets.hpp"
#include "pe/join_indexes/join_index.hpp"

// A secondary index and a join index are both tables whose rows follow from another table's.
namespace ampsim::pe::changes {

// The rows that enter and leave one stored table.
struct Delta {
  TablePointer table;
  std::optional<logical::Query> new_rows;  // All its columns.
  std::optional<logical::Query> old_rows;  // All its columns, then the row id.
  Expressions hash_by;                     // Over its column positions, if not its primary index.
  plans::DuplicateRows duplicate_rows = plans::DuplicateRows::Keep;
  bool old_rows_must_differ = false;
  // If there are any, the old rows stay and take their given values in these columns.
  Positions updated_columns;
};

// What `base` means for an index of its table. These read its queries again.
Delta index_delta(Delta& base, const SecondaryIndex& index, logical::ColumnMaker& ids);
// `table` is the place of base's table in the join, which must be its only one, and not grouped.
Delta join_index_delta(Delta& base, const join_indexes::JoinIndex& index, size_t table,
                       logical::ColumnMaker& ids);

// For EXPLAIN and messages, since a secondary index has the name of its table.
std::string index_label(const Table& index);

}  // namespace ampsim::pe::changes
