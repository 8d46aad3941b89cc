#pragma once

#include <span>

#include "core/statement_result.hpp"

// Result sets that the parsing engine makes by itself.
namespace ampsim::pe {

// A column is BIGINT if it holds a number, and otherwise text as long as its longest value.
void answer_with_rows(const std::vector<std::string>& names,
                      std::span<const std::vector<Value>> rows, StatementResult& result);

// One row for each line.
void answer_with_lines(const std::string& name, std::span<const std::string> lines,
                       StatementResult& result);
void answer_with_definition(std::string_view text, StatementResult& result);

// NULL for empty text.
Value text_or_null(const std::string& text);

// "No rows", "One row" or "3 rows".
std::string counted(uint64_t count, std::string_view noun);

}  // namespace ampsim::pe
