#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/type.hpp"

// Teradata's rules for character data. All text is UTF-8.
namespace ampsim {

inline char ascii_upper(char letter) {
  return static_cast<char>(letter - (static_cast<uint8_t>(letter - 'a') < 26 ? 32 : 0));
}

inline std::string_view trim_trailing_blanks(std::string_view text) {
  while (!text.empty() && text.back() == ' ') text.remove_suffix(1);
  return text;
}

bool is_ascii(std::string_view text);
bool is_valid_utf8(std::string_view text);
// Text that is not valid gets a question mark for each byte outside ASCII.
std::string as_valid_utf8(std::string_view text);
size_t count_characters(std::string_view text);

// The first `count` characters, or all of the text if it is shorter.
std::string_view first_characters(std::string_view text, size_t count);

// Character for character, so lengths in characters never change.
std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);

// Negative, zero or positive. The shorter text is taken as padded with blanks.
int compare_text(std::string_view left, std::string_view right, Collation collation);

inline bool equal_text(std::string_view left, std::string_view right, Collation collation) {
  return left == right || compare_text(left, right, collation) == 0;
}

// Names of databases, tables and columns, and keywords, are case-blind.
inline bool same_name(std::string_view left, std::string_view right) {
  return equal_text(left, right, Collation::CaseBlind);
}

}  // namespace ampsim
