#pragma once

#include <string>
#include <string_view>

#include "core/text.hpp"

// Single characters of UTF-8 text, and Teradata's LATIN repertoire.
namespace ampsim::expr {

inline bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

// Removes the first character from `text`, which is not empty, and returns its bytes.
inline std::string_view take_character(std::string_view& text) {
  size_t size = 1;
  while (size < text.size() && continues_character(text[size])) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

inline std::string_view take_last_character(std::string_view& text) {
  size_t start = text.size() - 1;
  while (start > 0 && continues_character(text[start])) --start;
  const std::string_view character = text.substr(start);
  text.remove_suffix(character.size());
  return character;
}

inline std::string_view skip_characters(std::string_view text, size_t count) {
  return text.substr(first_characters(text, count).size());
}

// Of the first character.
int32_t code_point_of(std::string_view text);
std::string character_of(int32_t code_point);

bool is_latin(std::string_view text);

}  // namespace ampsim::expr
