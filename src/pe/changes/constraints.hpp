#pragma once

#include "pe/changes/row_sets.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::pe {
class StatementContext;
}

// What a table's definition demands of one row, as expressions over its column positions.
namespace ampsim::pe::changes {

// `value` as the column holds it.
expr::Expression stored_value(expr::Expression value, const TableColumn& column,
                              const StatementContext& context);

// As the column holds it; NULL if it has no default.
expr::Expression default_value(const TableColumn& column, const StatementContext& context);

// NOT NULL, then CHECK.
std::vector<plans::RowCheck> row_checks(const Table& table, const StatementContext& context);

// The combined partition number, which is NULL for a row that fits no partition.
std::optional<expr::Expression> partition_number(const Table& table,
                                                 const StatementContext& context);

// The columns that decide where a row is stored: the primary index, then those that partition it.
Positions placing_columns(const Table& table, const StatementContext& context);

}  // namespace ampsim::pe::changes
