#include "pe/statements/answers.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace ampsim::pe {
namespace {

Type column_type(std::span<const std::vector<Value>> rows, size_t column) {
  Type type{.id = TypeId::VarChar, .length = 1, .unicode = true};
  for (const std::vector<Value>& row : rows) {
    if (row[column].is_null()) continue;
    if (std::holds_alternative<Int128>(row[column].content)) return kBigInt;
    type.length =
        std::max(type.length, static_cast<uint32_t>(count_characters(row[column].text())));
  }
  return type;
}

}  // namespace

void answer_with_rows(const std::vector<std::string>& names,
                      std::span<const std::vector<Value>> rows, StatementResult& result) {
  std::vector<Type> types;
  result.result = {};
  for (const std::string& name : names) {
    types.push_back(column_type(rows, types.size()));
    result.result.columns.push_back({name, types.back()});
  }
  if (!rows.empty()) result.result.batches.push_back(Batch::of_values(types, rows));
  result.activity_count = rows.size();
  result.message = fmt::format("Help information returned. {}.", counted(rows.size(), "row"));
}

void answer_with_lines(const std::string& name, std::span<const std::string> lines,
                       StatementResult& result) {
  std::vector<std::vector<Value>> rows;
  for (const std::string& line : lines) rows.push_back({Value::of_text(line)});
  answer_with_rows({name}, rows, result);
}

void answer_with_definition(std::string_view text, StatementResult& result) {
  std::vector<std::string> lines(1);
  for (const char letter : text) {
    if (letter == '\n') {
      lines.emplace_back();
    } else if (letter != '\r') {
      lines.back() += letter;
    }
  }
  answer_with_lines("Request Text", lines, result);
  result.result.columns[0].title = "";
  result.message = "Text of DDL statement returned.";
}

Value text_or_null(const std::string& text) {
  return text.empty() ? Value() : Value::of_text(text);
}

std::string counted(uint64_t count, std::string_view noun) {
  if (count == 1) return fmt::format("One {}", noun);
  return fmt::format("{} {}s", count == 0 ? "No" : std::to_string(count), noun);
}

}  // namespace ampsim::pe
