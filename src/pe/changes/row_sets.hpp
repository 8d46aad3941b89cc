#pragma once

#include <span>

#include "pe/catalog/catalog.hpp"
#include "pe/logical/request.hpp"

// The few operations on logical queries from which changes are put together.
namespace ampsim::pe::changes {

using Expressions = std::vector<expr::Expression>;
using Positions = std::vector<uint32_t>;

// first, first + 1, ...
Positions positions_from(size_t first, size_t count);
bool have_common_position(const Positions& left, const Positions& right);
Expressions pick(const Expressions& columns, const Positions& positions);
void append(Expressions& columns, const Expressions& more);

// A position may be plans::kRowIdColumn.
logical::Query scan_columns(const TablePointer& table, const Positions& positions,
                            logical::ColumnMaker& ids);

// Every column, then the row id.
logical::Query scan_with_row_ids(const TablePointer& table, logical::ColumnMaker& ids);
// One row of constants.
logical::Query constant_row(const Expressions& constants, logical::ColumnMaker& ids);

// A second reader of the same rows. `rows` is changed so that they are computed only once.
logical::Query read_again(logical::Query& rows, logical::ColumnMaker& ids);

logical::Query keep_columns(logical::Query rows, const Positions& positions);
logical::Query keep_rows(logical::Query rows, expr::Expression condition);

// These make the root of `rows` give one more column, and return a reference to it.
expr::Expression add_column(logical::Query& rows, const expr::Expression& value,
                            logical::ColumnMaker& ids);
expr::Expression add_numbering(logical::Query& rows, plans::WindowFunction function,
                               Expressions partition, const Expressions& order,
                               logical::ColumnMaker& ids);

// The columns of `rows`, for those rows that a join of this kind with `other` keeps.
logical::Query join_with(logical::Query rows, logical::Join join, logical::Query other);

// Tells the parsing engine whether there is any row.
logical::Answer first_row(logical::Query rows);

// `comparison` of each pair, ANDed.
expr::Expression all_pairs(std::string_view comparison, const Expressions& left,
                           const Expressions& right);

// The same but for the names that EXPLAIN gives the columns.
bool same_value(const expr::Expression& left, const expr::Expression& right);

// An expression over a table's column positions, as one over these values of its columns.
expr::Expression over_values(expr::Expression expression, const Expressions& values);

}  // namespace ampsim::pe::changes
