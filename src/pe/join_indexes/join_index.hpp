#pragma once

#include "pe/binder/binder.hpp"
#include "pe/join_indexes/indexed_join.hpp"

namespace ampsim::pe {
class StatementContext;
}

// A join index is a table that no statement can name, and that holds the result of a query.
namespace ampsim::pe::join_indexes {

struct JoinIndex {
  TablePointer table;
  IndexedJoin join;
  std::vector<logical::PartitionLevel> partition_levels;  // Over its column positions.
};

// Means what it meant when it was defined, but reads the tables as they are now.
binder::BoundQuery bind_definition(const Table& index, const StatementContext& context);

// Those that hold rows of the table.
std::vector<JoinIndex> join_indexes_of(const Table& table, const StatementContext& context);

// Fails if the table is a join index or has one. `action` reads like "altered".
void refuse_with_join_index(const Table& table, std::string_view action,
                            const StatementContext& context);

// Makes the query read join indexes in place of their tables, wherever one holds all the rows and
// columns that it needs and its plan is then cheaper.
void use_join_indexes(logical::Answer& answer, logical::ColumnMaker& ids,
                      const StatementContext& context);
logical::Query with_join_indexes(logical::Query query, logical::ColumnMaker& ids,
                                 const StatementContext& context);

}  // namespace ampsim::pe::join_indexes
