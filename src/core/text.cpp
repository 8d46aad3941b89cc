#include "core/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstring>

#include "core/letter_case.hpp"
#include "core/text_words.hpp"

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
      while (position > 0 && !starts_character(left[position])) --position;
      return compare_in_upper_case(left.substr(position), right.substr(position));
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

std::string as_valid_utf8(std::string_view text) {
  std::string valid(text);
  if (!is_valid_utf8(text)) {
    std::replace_if(
        valid.begin(), valid.end(), [](uint8_t byte) { return byte > 127; }, '?');
  }
  return valid;
}

size_t count_characters(std::string_view text) {
  size_t count = text.size();
  for (; text.size() >= kWordBytes; text.remove_prefix(kWordBytes)) {
    count -= continuation_bytes(load_word(text.data()));
  }
  for (const char byte : text) count -= !starts_character(byte);
  return count;
}

std::string_view first_characters(std::string_view text, size_t count) {
  if (text.size() <= count) return text;
  for (size_t position = 0; position < text.size(); ++position) {
    if (starts_character(text[position]) && count-- == 0) return text.substr(0, position);
  }
  return text;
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
