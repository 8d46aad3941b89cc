#include "formats/csv_writer.hpp"

#include <ostream>

#include "core/cancellation.hpp"
#include "formats/formula_guard.hpp"
#include "formats/result_writer.hpp"

namespace ampsim::formats {
namespace {

// Semicolons and tabs count because a spreadsheet may be set to split cells at them.
bool needs_quotes(std::string_view text, bool is_plain) {
  if (text.empty() || text.front() == ' ' || text.back() == ' ') return true;
  if (is_plain) return false;
  uint8_t special = 0;
  for (const char character : text) {
    special |= (character == ',') | (character == '"') | (character == ';') |
               (static_cast<uint8_t>(character) < ' ');
  }
  return special != 0;
}

void add_text(std::string_view text, bool is_plain, const CsvStyle& style, OutputBuffer& buffer) {
  const bool guarded = style.guard_formulas && needs_formula_guard(text);
  if (!guarded && !needs_quotes(text, is_plain)) {
    return is_plain ? buffer.add_padded(text) : buffer.add(text);
  }
  buffer.add('"');
  if (guarded) buffer.add(kFormulaGuard);
  for (size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;) {
    buffer.add(text.substr(0, quote + 1));
    buffer.add('"');
    text.remove_prefix(quote + 1);
  }
  buffer.add(text);
  buffer.add('"');
}

}  // namespace

void write_csv(const ResultSet& result, const CsvStyle& style, const TextSink& sink) {
  if (result.columns.empty()) return;
  OutputBuffer header;
  for (const ResultColumn& column : result.columns) {
    add_text(column.name, false, style, header);
    header.add(&column == &result.columns.back() ? '\n' : ',');
  }
  header.flush(sink);

  print_rows(result, sink, [&](const auto& columns, size_t row, OutputBuffer& buffer) {
    bool all_null = true;
    for (const PrintedColumn& column : columns) {
      if (&column != &columns.front()) buffer.add(',');
      if (column.values.is_null(row)) continue;
      all_null = false;
      const std::string_view text = column.text[row];
      if (column.type.is_character() || text.empty()) {
        add_text(text, column.is_plain, style, buffer);
      } else {
        buffer.add_padded(text);
      }
    }
    if (all_null && style.mark_null_rows) buffer.add(',');
    buffer.add('\n');
  });
}

void write_csv(const ResultSet& result, std::ostream& out) {
  // The header and the first batch always come, so that a small result is never cut short.
  size_t pieces = 0;
  write_csv(result, {}, [&](std::string_view text) {
    if (++pieces > 2) check_cancelled();
    out << text;
  });
}

}  // namespace ampsim::formats
