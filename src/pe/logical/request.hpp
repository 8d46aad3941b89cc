#pragma once

#include "pe/logical/node.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::pe::logical {

// Rows for the parsing engine.
struct Answer {
  Query query;
  std::vector<plans::SortKey> order;  // Over the root's columns, selected or not.
};

// The optimizer brings each row, and each row id, to its AMP.
struct Change {
  plans::TableSink sink;            // Complete but for `deletions`.
  std::optional<Query> insertions;  // The table's columns, in its types.
  std::optional<Query> deletions;   // Row ids, then what the sink's `updates` need.
  // Over the table's columns by position. If given, its hash places new rows, not the primary
  // index.
  std::vector<expr::Expression> hash_by;
};

using Output = std::variant<Answer, Change>;

// Planned together, so the outputs can read one SharedScan. All see the tables as they were before.
struct Request {
  std::vector<Output> outputs;
  ColumnMaker columns;  // The maker of the ids in it.
};

}  // namespace ampsim::pe::logical
