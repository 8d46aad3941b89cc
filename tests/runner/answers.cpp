#include "answers.hpp"

#include <iostream>

#include "expr/values/print.hpp"
#include "pe/session/session.hpp"

namespace ampsim::tests {
namespace {

std::string indented(std::span<const std::string> lines) {
  constexpr size_t kLinesShown = 40;
  if (lines.empty()) return "    (no rows)\n";
  std::string text =
      "    " + join(lines.first(std::min(lines.size(), kLinesShown)), "\n    ") + "\n";
  if (lines.size() > kLinesShown) text += fmt::format("    ... {} lines in all\n", lines.size());
  return text;
}

}  // namespace

StatementResult execute(pe::Session& session, const std::string& sql) {
  StatementResult chosen;
  for (StatementResult& statement : session.execute({sql})) {
    if (statement.error) return std::move(statement);
    if (chosen.result.columns.empty() || !statement.result.columns.empty()) {
      chosen = std::move(statement);
    }
  }
  return chosen;
}

std::vector<Row> rows_of(const ResultSet& result) {
  std::vector<Row> rows;
  for (const Batch& batch : result.batches) {
    const size_t first = rows.size();
    rows.resize(first + batch.rows());
    for (size_t column = 0; column < result.columns.size(); ++column) {
      const Vector printed = expr::print_column(batch.column(column), result.columns[column].type);
      const TextReader text(printed);
      for (size_t row = 0; row < batch.rows(); ++row) {
        rows[first + row].emplace_back(printed.is_null(row) ? "NULL"
                                       : text[row].empty()  ? "(empty)"
                                                            : text[row]);
      }
    }
  }
  return rows;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::vector<std::string> lines_of(const std::vector<Row>& rows) {
  std::vector<std::string> lines;
  for (const Row& row : rows) lines.push_back(join(row, "\t"));
  return lines;
}

std::string describe(const Error& error) {
  return fmt::format("error {} {}", static_cast<int>(error.code()), error.what());
}

void print_mismatch(std::string_view place, std::string_view sql,
                    std::span<const std::string> expected, std::span<const std::string> actual) {
  std::cout << fmt::format("{}: FAILED\n{}\n  expected:\n{}  actual:\n{}\n", place, sql,
                           indented(expected), indented(actual))
            << std::flush;
}

}  // namespace ampsim::tests
