#pragma once

#include "pe/changes/row_sets.hpp"

namespace ampsim::pe::join_indexes {

using changes::Expressions;

// What a join index holds: an inner join of tables, filtered and perhaps grouped. The expressions
// are over the positions of all the tables' columns, laid end to end.
struct IndexedJoin {
  std::vector<TablePointer> tables;
  Expressions conditions;
  Expressions values;  // The index's first columns. If it is grouped they are the keys.
  bool is_grouped = false;
  std::vector<plans::AggregateCall> aggregates;  // Its other columns.

  // The positions, in tables[table], of the columns that it reads.
  changes::Positions columns_read(size_t table) const;
};

// Nothing if the query has any other form. `output_columns` gets, for each of the query's columns,
// the column of the index that it shows, if it shows just one.
std::optional<IndexedJoin> as_indexed_join(logical::Query query,
                                           std::vector<std::optional<uint32_t>>& output_columns);

// The index's rows, if `sources` gives all columns of some rows of each table.
logical::Query join_rows(const IndexedJoin& join, std::vector<logical::Query> sources,
                         logical::ColumnMaker& ids);

// All columns of all rows of each table.
std::vector<logical::Query> scan_tables(const IndexedJoin& join, logical::ColumnMaker& ids);

// The inputs of a tree of inner joins and filters, and what those demand of them.
struct InnerJoins {
  std::vector<logical::Node*> inputs;
  Expressions conditions;

  explicit InnerJoins(logical::Node& root) { take_apart(root); }

 private:
  void take_apart(logical::Node& node);
};

// The first node below any that only compute columns. `expressions`, which are over `node`, are
// rewritten to be over that one.
logical::Node& skip_computed_columns(logical::Node& node,
                                     const std::vector<expr::Expression*>& expressions);

}  // namespace ampsim::pe::join_indexes
