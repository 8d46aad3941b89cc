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

// The first character of a text, in the wanted case. A byte that is not UTF-8 stays as it is, since
// BYTE values are hashed through here.
struct ChangedCharacter {
  ChangedCharacter(std::string_view text, LetterCase wanted) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t decoded =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                         static_cast<utf8proc_ssize_t>(text.size()), &character);
    bytes[0] = text.front();
    if (decoded < 0) return;
    taken = decoded;
    size = utf8proc_encode_char(in_case(character, wanted), bytes.data());
  }

  std::array<utf8proc_uint8_t, 4> bytes{};
  size_t size = 1;
  size_t taken = 1;
};

// Changes the characters outside ASCII. Gives up at one that would change its length.
bool change_others_in_place(char* next, char* const end, LetterCase wanted,
                            const CaseTable& table) {
  while (next < end) {
    if (uint64_t word = 0; end - next >= 8) {
      std::memcpy(&word, next, sizeof word);
      const int ascii_bytes = std::countr_zero(word & 0x8080808080808080ULL) / 8;
      next += ascii_bytes;
      if (ascii_bytes == 8) continue;
    } else if (static_cast<uint8_t>(*next) < 0x80) {
      ++next;
      continue;
    }
    const auto first = static_cast<uint8_t>(*next);
    if (first >= 0xC2 && first < 0xE0 && next + 1 < end && (next[1] & 0xC0) == 0x80) {
      const uint16_t other = table[(first & 0x1F) << 6 | (next[1] & 0x3F)];
      if (other < 0x80 || other >= kTabulatedCharacters) return false;
      *next++ = static_cast<char>(0xC0 | other >> 6);
      *next++ = static_cast<char>(0x80 | (other & 0x3F));
    } else {
      const ChangedCharacter changed({next, end}, wanted);
      if (changed.size != changed.taken) return false;
      next = std::copy_n(changed.bytes.begin(), changed.size, next);
    }
  }
  return true;
}

std::string in_letter_case(std::string_view text, LetterCase wanted) {
  std::string changed(text);
  change_ascii_letters(changed.data(), changed.size(), wanted);
  if (is_ascii(text) || change_others_in_place(changed.data(), changed.data() + changed.size(),
                                               wanted, case_table(wanted))) {
    return changed;
  }
  for (changed.clear(); !text.empty();) {
    const ChangedCharacter character(text, wanted);
    changed.append(character.bytes.begin(), character.bytes.begin() + character.size);
    text.remove_prefix(character.taken);
  }
  return changed;
}

}  // namespace

std::string to_upper(std::string_view text) {
  return in_letter_case(text, LetterCase::Upper);
}

std::string to_lower(std::string_view text) {
  return in_letter_case(text, LetterCase::Lower);
}

Vector with_letter_case(const Vector& text, LetterCase wanted) {
  TextPoolBuilder builder;
  builder.add_entries(*text.pool(), text.elements<uint32_t>());
  TextPoolPointer copy = builder.finish();
  Buffer<char> bytes = copy->bytes();
  change_many_ascii_letters(bytes.data(), bytes.size(), wanted);
  bool is_done = true;
  if (!copy->is_ascii()) {
    const CaseTable& table = case_table(wanted);
    const Buffer<uint32_t>& offsets = copy->offsets();
    for (size_t row = 0; row < text.size() && is_done; ++row) {
      is_done = change_others_in_place(bytes.data() + offsets[row], bytes.data() + offsets[row + 1],
                                       wanted, table);
    }
  }
  if (!is_done) {
    const TextReader strings(text);
    for (size_t row = 0; row < text.size(); ++row)
      builder.add(in_letter_case(strings[row], wanted));
    copy = builder.finish();
  }
  return Vector::of_text(copy).with_nulls(text.nulls());
}

}  // namespace ampsim
