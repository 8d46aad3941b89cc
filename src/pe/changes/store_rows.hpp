#pragma once

#include "pe/statements/context.hpp"

namespace ampsim::pe {

struct ChangeCounts {
  uint64_t inserted = 0;
  uint64_t deleted = 0;
  uint64_t duplicates_dropped = 0;
};

// Adds rows to a table as INSERT ... SELECT does: converts them, enforces every constraint, keeps
// the indexes in step, applies the result and sets the statement's activity count.
//
// `rows` gives all of the table's columns in order, and `ids` made its column ids. `duplicate_rows`
// overrides what the table's kind and the session's mode would do.
ChangeCounts store_rows(StatementContext& context, const TablePointer& table, logical::Query rows,
                        logical::ColumnMaker ids,
                        std::optional<plans::DuplicateRows> duplicate_rows = std::nullopt);

// "3 rows added.", and how many duplicates were dropped if any were.
std::string describe_added_rows(const ChangeCounts& counts);

}  // namespace ampsim::pe
