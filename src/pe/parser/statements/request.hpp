#pragma once

#include "pe/parser/cursor.hpp"
#include "pe/parser/statements/statement_syntax.hpp"

namespace ampsim::pe::parser {

// Reads to the end of the text.
syntax::Request parse_request(Cursor& cursor);
syntax::Statement parse_statement(Cursor& cursor);

// By its semicolons alone, for a request that does not parse. Counts up to the token at `end`.
size_t count_statements(std::string_view sql, size_t end = SIZE_MAX);

}  // namespace ampsim::pe::parser
