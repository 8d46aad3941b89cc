#include <ostream>

#include "core/text.hpp"
#include "formats/result_writer.hpp"
#include "formats/row_printer.hpp"

namespace ampsim::formats {
namespace {

bool needs_escape(char character) {
  return (static_cast<uint8_t>(character) < ' ') | (character == '"') | (character == '\\');
}

void add_escaped(char character, OutputBuffer& buffer) {
  if (!needs_escape(character)) return buffer.add(character);
  buffer.add('\\');
  switch (character) {
    case '\n': return buffer.add('n');
    case '\r': return buffer.add('r');
    case '\t': return buffer.add('t');
    case '"':
    case '\\': return buffer.add(character);
    default: return buffer.add(fmt::format("u{:04x}", static_cast<int>(character)));
  }
}

void add_string(std::string_view text, OutputBuffer& buffer) {
  uint8_t escapes = 0;
  for (const char character : text) escapes |= needs_escape(character);
  buffer.add('"');
  if (escapes == 0) {
    buffer.add(text);
  } else {
    for (const char character : text) add_escaped(character, buffer);
  }
  buffer.add('"');
}

void add_head(const StatementResult& statement, OutputBuffer& buffer) {
  const int code = statement.error ? static_cast<int>(statement.error->code()) : 0;
  buffer.add(
      fmt::format(R"({{"query_id": {}, "error_code": {}, "error": )", statement.query_id, code));
  buffer.add(statement.error ? json_string(statement.error->what()) : "null");
  buffer.add(fmt::format(R"(, "activity_count": {}, "columns": [)", statement.activity_count));
  for (const ResultColumn& column : statement.result.columns) {
    buffer.add(&column == &statement.result.columns.front() ? R"({"name": )" : R"(, {"name": )");
    buffer.add(json_string(column.name));
    buffer.add(fmt::format(R"(, "type": "{}"}})", column.type.name()));
  }
  buffer.add(R"(], "rows": [)");
}

void write_rows(const ResultSet& result, const TextSink& sink) {
  bool first = true;
  print_rows(result, sink, [&](const auto& columns, size_t row, OutputBuffer& buffer) {
    if (!std::exchange(first, false)) buffer.add(", ");
    buffer.add('[');
    for (const PrintedColumn& column : columns) {
      if (&column != &columns.front()) buffer.add(", ");
      if (column.values.is_null(row)) {
        buffer.add("null");
      } else if (column.type.is_numeric()) {
        buffer.add_padded(column.text[row]);
      } else if (column.is_plain) {
        buffer.add('"');
        buffer.add_padded(column.text[row]);
        buffer.add('"');
      } else {
        add_string(column.text[row], buffer);
      }
    }
    buffer.add(']');
  });
}

std::string tail_of(const Figures& figures) {
  return fmt::format(
      R"(], "elapsed_s": {:.9f}, "amp_cpu_s": {:.9f}, "max_amp_cpu_s": {:.9f}, )"
      R"("critical_path_s": {:.9f}, "active_amps": {}, "io_count": {}, "spool_bytes": {}, )"
      R"("redistributed_rows": {}, "duplicated_rows": {}}})",
      figures.elapsed_seconds, figures.amp_cpu_seconds, figures.max_amp_cpu_seconds,
      figures.critical_path_seconds, figures.active_amps, figures.io_count, figures.spool_bytes,
      figures.redistributed_rows, figures.duplicated_rows);
}

}  // namespace

// Names and messages repeat a script's text, which unlike a stored value need not be UTF-8.
std::string json_string(std::string_view text) {
  OutputBuffer buffer;
  add_string(as_valid_utf8(text), buffer);
  std::string quoted;
  buffer.flush([&](std::string_view bytes) { quoted = bytes; });
  return quoted;
}

void write_json(const StatementResult& statement, std::ostream& out) {
  const TextSink sink = [&](std::string_view text) { out << text; };
  OutputBuffer head;
  add_head(statement, head);
  head.flush(sink);
  write_rows(statement.result, sink);
  out << tail_of(statement.figures) << '\n';
}

}  // namespace ampsim::formats
