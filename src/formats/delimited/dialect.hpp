#pragma once

#include <string_view>

// A quote opens a value only at the start of a field, so 5" disk needs none. Inside a quoted
// value two quotes stand for one, and delimiters and line breaks are text.
namespace ampsim::formats {

struct Dialect {
  char delimiter = ',';
  bool quotes = true;
  bool verbatim = false;  // Text keeps its padding, and an apostrophe that guards a formula.

  // Whether the character is dropped around a value. People pad the files that they type, but
  // pipes and tabs come from programs, whose blanks are part of the text.
  bool is_padding(char character) const {
    return !verbatim && delimiter != '|' && delimiter != '\t' && character != delimiter &&
           (character == ' ' || character == '\t');
  }
};

// The quote that ends a value which is open at `position`, or npos.
size_t find_closing_quote(std::string_view text, size_t position);

// For whole lines, without splitting them.
bool ends_inside_quotes(std::string_view lines, const Dialect& dialect, bool starts_inside);

}  // namespace ampsim::formats
