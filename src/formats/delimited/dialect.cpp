#include "formats/delimited/dialect.hpp"

namespace ampsim::formats {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Quotes often stand a few bytes apart, where a call of memchr costs more than a look.
size_t find_quote(std::string_view text, size_t position) {
  constexpr size_t kNearby = 4;
  for (const size_t end = position + kNearby; position < end && position < text.size();
       ++position) {
    if (text[position] == '"') return position;
  }
  return text.find('"', position);
}

bool starts_field(std::string_view lines, size_t position, const Dialect& dialect) {
  while (position > 0 && dialect.is_padding(lines[position - 1])) --position;
  return position == 0 || lines[position - 1] == dialect.delimiter || lines[position - 1] == '\n';
}

size_t find_opening_quote(std::string_view lines, size_t position, const Dialect& dialect) {
  size_t quote = find_quote(lines, position);
  while (quote != kNone && !starts_field(lines, quote, dialect))
    quote = find_quote(lines, quote + 1);
  return quote;
}

}  // namespace

size_t find_closing_quote(std::string_view text, size_t position) {
  size_t quote = find_quote(text, position);
  while (quote != kNone && quote + 1 < text.size() && text[quote + 1] == '"') {
    quote = find_quote(text, quote + 2);
  }
  return quote;
}

bool ends_inside_quotes(std::string_view lines, const Dialect& dialect, bool starts_inside) {
  bool inside = starts_inside;
  for (size_t position = 0;; inside = !inside) {
    const size_t quote =
        inside ? find_closing_quote(lines, position) : find_opening_quote(lines, position, dialect);
    if (quote == kNone) return inside;
    position = quote + 1;
  }
}

}  // namespace ampsim::formats
