#include "expr/values/character_set.hpp"

#include <utf8proc.h>

#include <array>

namespace ampsim::expr {

int32_t code_point_of(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  return code_point;
}

std::string character_of(int32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point, bytes.data())};
}

bool is_latin(std::string_view text) {
  // LATIN is ISO 8859-1 with the additions of ISO 8859-15.
  constexpr std::string_view kAdditions = "€ŠšŽžŒœŸ";
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (code_point_of(character) > 0xFF && kAdditions.find(character) == kAdditions.npos) {
      return false;
    }
  }
  return true;
}

}  // namespace ampsim::expr
