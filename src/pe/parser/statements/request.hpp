#pragma once

#include "pe/parser/cursor.hpp"
#include "pe/parser/statements/statement_syntax.hpp"

namespace ampsim::pe::parser {

inline constexpr size_t kMaxRequestBytes = size_t{64} << 20;
// With those of its macros. Each keeps its result and its plan until the request ends.
inline constexpr size_t kMaxStatements = 50'000;

// Reads to the end of the text.
syntax::Request parse_request(Cursor& cursor);
syntax::Statement parse_statement(Cursor& cursor);

// By its semicolons alone, for a request that does not parse. Counts up to the token at `end`.
size_t count_statements(std::string_view sql, size_t end = SIZE_MAX);

}  // namespace ampsim::pe::parser
