#pragma once

#include <iosfwd>

#include "core/statement_result.hpp"

namespace ampsim::formats {

enum class OutputFormat : uint8_t { Table, Csv, JsonLines };

// The layout of table output, which BTEQ's .SET commands change.
struct TableStyle {
  std::string separator = "  ";
  std::string null_text = "?";
  bool title_dashes = true;
  bool side_titles = false;  // Each value follows its title, and there is no heading.
  uint64_t row_limit = UINT64_MAX;
};

void write_table(const ResultSet& result, const TableStyle& style, std::ostream& out);
void write_csv(const ResultSet& result, std::ostream& out);
// One line.
void write_json(const StatementResult& statement, std::ostream& out);

// Quoted and escaped.
std::string json_string(std::string_view text);

}  // namespace ampsim::formats
