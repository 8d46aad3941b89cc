#include "core/letter_case.hpp"

#include <utf8proc.h>

#include <array>
#include <bit>

#include "core/kernel.hpp"
#include "core/text.hpp"

namespace ampsim {
namespace {

// Characters below this take one or two bytes. That covers the alphabets of Europe.
constexpr utf8proc_int32_t kTabulatedCharacters = 0x800;

utf8proc_int32_t in_case(utf8proc_int32_t character, LetterCase wanted) {
  if (wanted == LetterCase::Lower) return utf8proc_tolower(character);
  // The sharp s has no one-letter capital in Teradata's tables, so it stays as it is.
  return character == 0xDF ? character : utf8proc_toupper(character);
}

using CaseTable = std::array<uint16_t, kTabulatedCharacters>;

const CaseTable& case_table(LetterCase wanted) {
  static const std::array<CaseTable, 2> kTables = [] {
    std::array<CaseTable, 2> tables{};
    for (utf8proc_int32_t character = 0; character < kTabulatedCharacters; ++character) {
      tables[0][character] = static_cast<uint16_t>(in_case(character, LetterCase::Upper));
      tables[1][character] = static_cast<uint16_t>(in_case(character, LetterCase::Lower));
    }
    return tables;
  }();
  return kTables[wanted == LetterCase::Lower ? 1 : 0];
}

// The same as the two bytes of UTF-8, or 0 where the other case has more or fewer.
const CaseTable& pair_table(LetterCase wanted) {
  static const std::array<CaseTable, 2> kTables = [] {
    std::array tables{case_table(LetterCase::Upper), case_table(LetterCase::Lower)};
    for (CaseTable& table : tables) {
      for (uint16_t& other : table) {
        const bool has_two_bytes = other >= 0x80 && other < kTabulatedCharacters;
        other = has_two_bytes ? 0x80C0 | (other & 0x3F) << 8 | other >> 6 : 0;
      }
    }
    return tables;
  }();
  return kTables[wanted == LetterCase::Lower ? 1 : 0];
}

inline void change_ascii_letters(char* bytes, size_t count, LetterCase wanted) {
  const char first_letter = wanted == LetterCase::Upper ? 'a' : 'A';
  for (size_t index = 0; index < count; ++index) {
    const bool flips = static_cast<uint8_t>(bytes[index] - first_letter) < 26;
    bytes[index] = static_cast<char>(bytes[index] ^ (flips ? 'a' - 'A' : 0));
  }
}

AMPSIM_KERNEL void change_many_ascii_letters(char* bytes, size_t count, LetterCase wanted) {
  change_ascii_letters(bytes, count, wanted);
}

inline bool is_continuation(uint8_t byte) {
  return (byte & 0xC0) == 0x80;
}

inline bool starts_two_bytes(uint8_t first, uint8_t second) {
  return (first >= 0xC2) & (first < 0xE0) & is_continuation(second);
}

// Among longer characters, those of India, China, Japan and Korea have no case.
inline bool may_start_long_letter(uint8_t first) {
  return (first == 0xE1) | (first == 0xE2) | (first == 0xEA) | (first >= 0xEF);
}

inline size_t two_byte_character(const uint8_t* bytes) {
  return (bytes[0] & 0x1F) << 6 | (bytes[1] & 0x3F);
}

// Takes the first character off a text, and gives it in the wanted case. A byte that is not UTF-8
// comes negated, since BYTE values are hashed through here.
inline utf8proc_int32_t take_in_case(std::string_view& text, LetterCase wanted,
                                     const CaseTable& table) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  if (bytes[0] < 0x80) {
    text.remove_prefix(1);
    return table[bytes[0]];
  }
  if (text.size() > 1 && starts_two_bytes(bytes[0], bytes[1])) {
    text.remove_prefix(2);
    return table[two_byte_character(bytes)];
  }
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t taken =
      utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size()), &character);
  text.remove_prefix(std::max<utf8proc_ssize_t>(taken, 1));
  if (taken < 0) return -bytes[0];
  return may_start_long_letter(bytes[0]) ? in_case(character, wanted) : character;
}

// Writes up to four bytes, and returns their number.
size_t put_character(utf8proc_int32_t character, uint8_t* bytes) {
  if (character >= 0) return utf8proc_encode_char(character, bytes);
  bytes[0] = static_cast<uint8_t>(-character);
  return 1;
}

AMPSIM_KERNEL void flag_letters(const uint8_t* bytes, size_t count, uint8_t* __restrict two_bytes,
                                uint8_t* __restrict longer) {
  for (size_t index = 0; index < count; ++index) {
    two_bytes[index] = starts_two_bytes(bytes[index], bytes[index + 1]);
    longer[index] = may_start_long_letter(bytes[index]);
  }
}

// Changes the characters outside ASCII that start in the first `count` bytes of `rest`. Listing
// them first spares a branch on each. Fails if one would change its length.
bool change_others_in_place(std::span<uint8_t> rest, size_t count, LetterCase wanted) {
  const CaseTable& table = case_table(wanted);
  const CaseTable& pairs = pair_table(wanted);
  Flags two_bytes(count);
  Flags longer(count);
  flag_letters(rest.data(), count, two_bytes.data(), longer.data());
  bool keeps_lengths = true;
  uint8_t* const bytes = rest.data();
  for (const uint32_t place : rows_with_flag(two_bytes.data(), count)) {
    uint16_t pair = 0;
    std::memcpy(&pair, bytes + place, sizeof pair);
    pair = pairs[(pair & 0x1F) << 6 | (pair >> 8 & 0x3F)];
    keeps_lengths &= pair != 0;
    std::memcpy(bytes + place, &pair, sizeof pair);
  }
  if (!keeps_lengths || count_flags(longer.data(), count) == 0) return keeps_lengths;
  for (const uint32_t place : rows_with_flag(longer.data(), count)) {
    std::string_view text(reinterpret_cast<const char*>(&rest[place]), rest.size() - place);
    std::array<uint8_t, 4> changed{};
    const size_t size = put_character(take_in_case(text, wanted, table), changed.data());
    if (place + size + text.size() != rest.size()) return false;
    std::copy_n(changed.begin(), size, &rest[place]);
  }
  return true;
}

// All entries as one text, which is right unless bytes of two entries could pass for a character.
bool change_others_in_place(const TextPool& pool, LetterCase wanted) {
  constexpr size_t kPartBytes = 4096;
  Buffer<uint8_t> bytes = pool.bytes().as<uint8_t>();
  if (bytes[bytes.size() - 1] >= 0xC0) return false;
  for (const uint32_t start : pool.offsets()) {
    if (start < bytes.size() && is_continuation(bytes[start])) return false;
  }
  for (size_t first = 0; first < bytes.size(); first += kPartBytes) {
    const std::span rest(&bytes[first], bytes.size() - first);
    if (!change_others_in_place(rest, std::min(kPartBytes, rest.size()), wanted)) return false;
  }
  return true;
}

std::string in_letter_case(std::string_view text, LetterCase wanted) {
  if (is_ascii(text)) {
    std::string changed(text);
    change_ascii_letters(changed.data(), changed.size(), wanted);
    return changed;
  }
  // No character grows by more than half.
  std::string changed(2 * text.size(), '\0');
  size_t size = 0;
  for (const CaseTable& table = case_table(wanted); !text.empty();) {
    size += put_character(take_in_case(text, wanted, table),
                          reinterpret_cast<uint8_t*>(&changed[size]));
  }
  changed.resize(size);
  return changed;
}

}  // namespace

std::string to_upper(std::string_view text) {
  return in_letter_case(text, LetterCase::Upper);
}

std::string to_lower(std::string_view text) {
  return in_letter_case(text, LetterCase::Lower);
}

int compare_in_upper_case(std::string_view left, std::string_view right) {
  const CaseTable& table = case_table(LetterCase::Upper);
  const auto take = [&](std::string_view& text) {
    return text.empty() ? ' ' : take_in_case(text, LetterCase::Upper, table);
  };
  while (!left.empty() || !right.empty()) {
    if (const int order = take(left) - take(right)) return order;
  }
  return 0;
}

Buffer<int32_t> first_capitals(const Vector& text) {
  const CaseTable& table = case_table(LetterCase::Upper);
  const TextReader strings(text);
  Buffer<int32_t> capitals(text.size());
  for (size_t row = 0; row < text.size(); ++row) {
    std::string_view string = strings[row];
    capitals[row] = string.empty() ? ' ' : take_in_case(string, LetterCase::Upper, table);
  }
  return capitals;
}

Vector with_letter_case(const Vector& text, LetterCase wanted) {
  TextPoolBuilder builder;
  builder.add_entries(*text.pool(), text.elements<uint32_t>());
  TextPoolPointer copy = builder.finish();
  Buffer<char> bytes = copy->bytes();
  change_many_ascii_letters(bytes.data(), bytes.size(), wanted);
  if (!copy->is_ascii() && !change_others_in_place(*copy, wanted)) {
    const TextReader strings(text);
    for (size_t row = 0; row < text.size(); ++row)
      builder.add(in_letter_case(strings[row], wanted));
    copy = builder.finish();
  }
  return Vector::of_text(copy).with_nulls(text.nulls());
}

}  // namespace ampsim
