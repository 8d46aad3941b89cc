#pragma once

#include "core/statement_result.hpp"

namespace ampsim::pe {
class Session;
}

namespace ampsim::tests {

using Row = std::vector<std::string>;

// The first failed statement of a request, or else the last with a result set, or else the last.
StatementResult execute(pe::Session& session, const std::string& sql);

// Values as CSV prints them, but unquoted, and with NULL and (empty) spelled out.
std::vector<Row> rows_of(const ResultSet& result);

std::string join(std::span<const std::string> parts, std::string_view separator);
// A line for each row, with tabs between the values.
std::vector<std::string> lines_of(const std::vector<Row>& rows);
std::string describe(const Error& error);

void print_mismatch(std::string_view place, std::string_view sql,
                    std::span<const std::string> expected, std::span<const std::string> actual);

}  // namespace ampsim::tests
