#pragma once

#include "pe/binder/trees/columns.hpp"

namespace ampsim::pe::binder {

// An aggregate whose inputs are positions in a query's columns.
struct AggregateOfColumns {
  plans::AggregateFunction function;
  std::optional<size_t> argument;
  std::optional<size_t> distinct;  // It sees each value of this column once.
  std::string name;
};

// The result's columns are the keys, which are the input's first `key_count` columns, then the
// aggregates. With more than one grouping set, the set's number follows.
Query aggregate_by_sets(Query input, size_t key_count, const std::vector<std::vector<size_t>>& sets,
                        const std::vector<AggregateOfColumns>& aggregates, ColumnMaker& ids);

}  // namespace ampsim::pe::binder
