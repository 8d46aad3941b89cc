#pragma once

#include "pe/parser/statements/table_syntax.hpp"
#include "pe/statements/context.hpp"

// The parts of a table's definition, as CREATE and ALTER put them together and check them.
namespace ampsim::pe {

// Changes only what `definition` states, apart from the name.
void define_column(const syntax::ColumnDefinition& definition, TableColumn& column,
                   const StatementContext& context);
TableColumn make_column(const syntax::ColumnDefinition& definition,
                        const StatementContext& context);

void set_partitioning(Table& table, std::span<const std::string> levels,
                      const StatementContext& context);

// Over the table's column positions.
expr::Expression bind_check(const CheckConstraint& check, const Table& table,
                            const StatementContext& context);

// Fails unless rows could be stored under this definition.
void check_design(const Table& table, const StatementContext& context);

// Fails if the table has an error table, whose columns would no longer match it.
void refuse_with_error_table(const Table& table, const Catalog& catalog);
// Fails if another table depends on it.
void check_droppable(const Table& table, const StatementContext& context);

}  // namespace ampsim::pe
