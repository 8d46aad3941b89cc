#pragma once

#include "pe/join_indexes/join_index.hpp"
#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::join_indexes {

// A join index laid over some scans of a query's inner joins, one for each of its tables.
class Coverage {
 public:
  Coverage(const JoinIndex& index, const std::vector<const logical::TableScan*>& scans,
           logical::ColumnMaker& ids);

  // What is left to test, over the index, of the joins' conditions. Nothing if the index may lack a
  // row that passes them, or a column that they read.
  std::optional<Expressions> remaining_conditions(const Expressions& conditions) const;

  // The same value with the index's columns in place of the scans', if it has what that takes.
  std::optional<expr::Expression> over_index(const expr::Expression& value) const;
  // The column of a grouped index that holds this aggregate.
  std::optional<expr::Expression> stored_aggregate(const plans::AggregateCall& call) const;

  // The node that gives those columns.
  const logical::Node& index_scan() const { return stored_.root; }

 private:
  std::optional<expr::Expression> stored_value(const expr::Expression& value) const;

  bool is_grouped_;
  logical::Query stored_;
  optimizer::ColumnSet replaced_;
  // The index's definition, over the scans.
  Expressions conditions_;
  Expressions values_;
  std::vector<plans::AggregateCall> aggregates_;
  std::vector<Expressions> equal_columns_;
};

}  // namespace ampsim::pe::join_indexes
