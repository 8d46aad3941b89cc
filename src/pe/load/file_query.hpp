#pragma once

#include "pe/logical/node.hpp"

namespace ampsim::pe {

class StatementContext;
struct TableColumn;

// The field that fills a column, under the session's rules for rounding and for long text.
plans::InputField field_for(const TableColumn& column, const StatementContext& context);

// The scan's output as a query. It first runs the step that finds which shares start inside a
// quoted value, and fills in `types`.
logical::Query query_files(StatementContext& context, plans::FileScan scan,
                           logical::ColumnMaker& ids);

}  // namespace ampsim::pe
