#pragma once

#include "pe/changes/edit.hpp"
#include "pe/parser/change_syntax.hpp"

namespace ampsim::pe::changes {

// With `logging`, a row that breaks a constraint goes to the table's error table instead of
// failing the statement. Without it this is run_edit.
ChangeCounts run_edit_with_logging(Edit edit, logical::ColumnMaker ids,
                                   const std::optional<syntax::ErrorLogging>& logging,
                                   StatementContext& context);

}  // namespace ampsim::pe::changes
