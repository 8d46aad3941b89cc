#pragma once

#include "pe/parser/change_syntax.hpp"
#include "pe/parser/cursor.hpp"

namespace ampsim::pe::parser {

// Is INSERT, UPDATE, DELETE or MERGE next, in any form, or CREATE or DROP ERROR TABLE?
// DELETE DATABASE and DELETE USER are not changes to rows.
bool starts_change(const Cursor& cursor);

// Stops before the semicolon.
syntax::ChangeStatement parse_change(Cursor& cursor);

}  // namespace ampsim::pe::parser
