#pragma once

#include <functional>
#include <set>
#include <span>

#include "pe/catalog/table.hpp"
#include "pe/logical/node.hpp"

namespace ampsim::pe {

using SystemRows = std::vector<std::vector<Value>>;

// The part of a system table that a query can see.
struct SystemRead {
  std::vector<uint32_t> positions;  // Of the columns, ascending.
  // Rows with another QueryID may be left out.
  int64_t first_query_id = 0;
  int64_t last_query_id = INT64_MAX;
};

// A table of DBC. Its rows are stored on no AMP: the parsing engine makes them while it plans.
struct SystemTable {
  TableDefinition definition;
  std::function<SystemRows(const SystemRead&)> read;

  // `columns` are all of the table's. Gives the needed ones, for at least the rows that meet the
  // conditions.
  logical::Generate fetch(std::span<const logical::Column> columns,
                          const std::set<logical::ColumnId>& needed,
                          std::span<const expr::Expression> conditions) const;
};

}  // namespace ampsim::pe
