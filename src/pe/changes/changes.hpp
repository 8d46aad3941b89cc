#pragma once

#include "pe/parser/change_syntax.hpp"

namespace ampsim::pe {

class StatementContext;

// Plans, runs and applies the statement, and fills in its message and activity count.
void run_change(const syntax::ChangeStatement& statement, StatementContext& context);

}  // namespace ampsim::pe
