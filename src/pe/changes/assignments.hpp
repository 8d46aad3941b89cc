#pragma once

#include "pe/binder/binder.hpp"
#include "pe/changes/edit.hpp"
#include "pe/parser/change_syntax.hpp"

// From the values that a statement gives for some columns to whole rows as the table holds them.
namespace ampsim::pe::changes {

// The columns that `count` values are for; all that can be assigned if none is named.
Positions inserted_columns(const binder::Target& target, const std::vector<std::string>& names,
                           size_t count);

// The other columns take their defaults.
Expressions inserted_row(const Table& table, const Positions& columns, const Expressions& values,
                         const StatementContext& context);

// These bind the values in `scope`.
Expressions bind_inserted_row(const syntax::InsertValues& row, const binder::Target& target,
                              binder::RowScope& scope, const StatementContext& context);
// The other columns keep their values. Fills in the edit's updated columns.
Expressions bind_updated_row(const std::vector<syntax::Assignment>& assignments,
                             binder::RowScope& scope, Edit& edit, const StatementContext& context);

// What `condition` requires a column of the target to equal, whatever else it says. The value is
// as the column would hold it, and does not depend on the target.
std::optional<expr::Expression> equated_value(const syntax::Expression& condition,
                                              uint32_t position, binder::RowScope& scope,
                                              const StatementContext& context);

}  // namespace ampsim::pe::changes
