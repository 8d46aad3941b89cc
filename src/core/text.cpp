#include "core/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace ampsim {
namespace {

bool starts_character(char byte) {
  return (static_cast<uint8_t>(byte) & 0xC0) != 0x80;
}

// Bytes that the first character takes, or a negative number if they are not UTF-8.
utf8proc_ssize_t decode_first(std::string_view text, utf8proc_int32_t& character) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                          static_cast<utf8proc_ssize_t>(text.size()), &character);
}

std::string map_characters(std::string_view text, utf8proc_int32_t (*map)(utf8proc_int32_t)) {
  std::string mapped;
  mapped.reserve(text.size());
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t taken = decode_first(text, character);
    if (taken < 0) {  // BYTE values are hashed through here.
      mapped += text.front();
    } else {
      std::array<utf8proc_uint8_t, 4> bytes{};
      mapped.append(bytes.begin(),
                    bytes.begin() + utf8proc_encode_char(map(character), bytes.data()));
    }
    text.remove_prefix(std::max<utf8proc_ssize_t>(taken, 1));
  }
  return mapped;
}

// The sharp s has no one-letter capital in Teradata's tables, so it stays as it is.
utf8proc_int32_t capital(utf8proc_int32_t character) {
  return character == 0xDF ? character : utf8proc_toupper(character);
}

// Changes the case of text in place, as long as it has only characters of one byte, and of two that
// stay two. That covers the alphabets of Europe.
class CaseTable {
 public:
  explicit CaseTable(utf8proc_int32_t (*map)(utf8proc_int32_t)) : map_(map) {
    for (size_t character = 0; character < mapped_.size(); ++character) {
      mapped_[character] = static_cast<uint16_t>(map(static_cast<utf8proc_int32_t>(character)));
    }
  }

  std::string apply(std::string_view text) const {
    std::string changed(text);
    char* const bytes = changed.data();
    for (size_t at = 0; at < text.size(); ++at) {
      const auto first = static_cast<uint8_t>(text[at]);
      if (first < kFirstOfTwoBytes) {
        bytes[at] = static_cast<char>(mapped_[first]);
        continue;
      }
      const bool has_two_bytes =
          first >= 0xC2 && first < 0xE0 && at + 1 < text.size() && !starts_character(text[at + 1]);
      const uint16_t other =
          has_two_bytes ? mapped_[(first & 0x1F) << 6 | (text[at + 1] & 0x3F)] : 0;
      if (other < kFirstOfTwoBytes || other >= mapped_.size()) return map_characters(text, map_);
      bytes[at] = static_cast<char>(0xC0 | other >> 6);
      bytes[++at] = static_cast<char>(0x80 | (other & 0x3F));
    }
    return changed;
  }

 private:
  static constexpr uint16_t kFirstOfTwoBytes = 0x80;

  utf8proc_int32_t (*map_)(utf8proc_int32_t);
  std::array<uint16_t, 0x800> mapped_{};
};

int compare_with_blanks(std::string_view tail) {
  const size_t position = tail.find_first_not_of(' ');
  if (position == std::string_view::npos) return 0;
  return static_cast<uint8_t>(tail[position]) - ' ';
}

int compare_padded(std::string_view left, std::string_view right) {
  const size_t shared = std::min(left.size(), right.size());
  if (const int order = left.substr(0, shared).compare(right.substr(0, shared))) return order;
  return compare_with_blanks(left.substr(shared)) - compare_with_blanks(right.substr(shared));
}

// Whole words of it, which is enough to pass over a long common start.
size_t common_prefix(const char* left, const char* right, size_t most) {
  constexpr size_t kWord = sizeof(uint64_t);
  size_t position = 0;
  while (position + kWord <= most && std::memcmp(left + position, right + position, kWord) == 0) {
    position += kWord;
  }
  return position;
}

int compare_case_blind(std::string_view left, std::string_view right) {
  const size_t shared = std::min(left.size(), right.size());
  for (size_t position = common_prefix(left.data(), right.data(), shared); position < shared;
       ++position) {
    if (left[position] == right[position]) continue;
    if (static_cast<int8_t>(left[position] | right[position]) < 0) {
      return compare_padded(to_upper(left), to_upper(right));
    }
    if (const int order = ascii_upper(left[position]) - ascii_upper(right[position])) return order;
  }
  return compare_with_blanks(left.substr(shared)) - compare_with_blanks(right.substr(shared));
}

}  // namespace

bool is_ascii(std::string_view text) {
  uint8_t bits = 0;
  for (const char byte : text) bits |= static_cast<uint8_t>(byte);
  return bits < 0x80;
}

bool is_valid_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t taken = decode_first(text, character);
    if (taken < 0) return false;
    text.remove_prefix(taken);
  }
  return true;
}

size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_character);
}

std::string_view first_characters(std::string_view text, size_t count) {
  if (text.size() <= count) return text;
  for (size_t position = 0; position < text.size(); ++position) {
    if (starts_character(text[position]) && count-- == 0) return text.substr(0, position);
  }
  return text;
}

std::string to_upper(std::string_view text) {
  if (!is_ascii(text)) {
    static const CaseTable kCapitals(capital);
    return kCapitals.apply(text);
  }
  std::string upper(text);
  for (char& letter : upper) letter = ascii_upper(letter);
  return upper;
}

std::string to_lower(std::string_view text) {
  static const CaseTable kSmallLetters(utf8proc_tolower);
  return kSmallLetters.apply(text);
}

int compare_text(std::string_view left, std::string_view right, Collation collation) {
  switch (collation) {
    case Collation::CaseBlind: return compare_case_blind(left, right);
    case Collation::CaseSpecific: return compare_padded(left, right);
    case Collation::Binary: return left.compare(right);
  }
  return 0;
}

}  // namespace ampsim
