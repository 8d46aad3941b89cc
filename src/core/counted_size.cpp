#include "core/counted_size.hpp"

#include <array>
#include <optional>

#include "core/text.hpp"
#include "core/text_words.hpp"

namespace ampsim {
namespace {

// The text of sorted or joined rows is scattered, and is asked for this far ahead.
constexpr size_t kRowsAhead = 24;

// A pool's padding lets it read 32 bytes at a time, so that most entries need no loop.
inline size_t characters_of_entry(std::string_view entry) {
  constexpr size_t kStride = 32;
  static_assert(kStride <= kBufferPadding);
  // From its middle backwards, this masks any number of first bytes.
  static constexpr auto kMasks = [] {
    std::array<char, 2 * kStride> masks{};
    std::fill_n(masks.begin(), kStride, -1);
    return masks;
  }();
  size_t count = entry.size();
  for (size_t done = 0; done < entry.size(); done += kStride) {
    const char* mask = &kMasks[kStride - std::min(entry.size() - done, kStride)];
    for (size_t at = 0; at < kStride; at += kWordBytes) {
      count -= continuation_bytes(load_word(entry.data() + done + at) & load_word(mask + at));
    }
  }
  return count;
}

bool has_byte_a_character(const Vector& text, const Type& type) {
  return text.pool()->is_ascii() || type.is_binary();
}

// LATIN takes a byte a character and UNICODE two.
uint32_t bytes_of_character(const Type& type) {
  return type.unicode ? 2 : 1;
}

// Calls add(row, bytes) for every value.
template <class Add>
void count_lengths(const Vector& text, const Type& type, Add add) {
  const TextPool& pool = *text.pool();
  const bool byte_a_character = has_byte_a_character(text, type);
  const uint32_t character_bytes = bytes_of_character(type);
  text.visit_narrow([&](const auto* codes) {
    for (size_t row = 0; row < text.size(); ++row) {
      if (!byte_a_character && row + kRowsAhead < text.size()) {
        __builtin_prefetch(pool[codes[row + kRowsAhead]].data());
      }
      if (text.is_null(row)) continue;
      const std::string_view value = pool[codes[row]];
      add(row, character_bytes * (byte_a_character ? value.size() : characters_of_entry(value)));
    }
  });
}

// All the rows as one text, if they lie end to end as a scan gives them.
std::optional<std::string_view> as_one_text(const Vector& text) {
  if (text.size() == 0 || text.may_have_nulls() || text.layout() != Layout::Int32) return {};
  const auto* codes = text.data<uint32_t>();
  uint32_t strays = 0;
  for (uint32_t row = 0; row < text.size(); ++row) strays |= codes[row] - codes[0] - row;
  if (strays != 0) return {};
  const TextPool& pool = *text.pool();
  return std::string_view(pool[codes[0]].begin(), pool[codes[text.size() - 1]].end());
}

}  // namespace

uint64_t fixed_row_bytes(std::span<const Type> types) {
  uint64_t bytes = kRowOverheadBytes;
  for (const Type& type : types) bytes += type.counted_width();
  return bytes;
}

uint64_t counted_bytes(const Batch& batch, std::span<const Type> types) {
  uint64_t bytes = batch.rows() * fixed_row_bytes(types);
  for (size_t index = 0; index < types.size(); ++index) {
    const Type& type = types[index];
    if (!type.is_variable_length()) continue;
    const Vector& text = batch.column(index);
    if (const std::optional<std::string_view> all = as_one_text(text)) {
      bytes += bytes_of_character(type) *
               (has_byte_a_character(text, type) ? all->size() : count_characters(*all));
    } else {
      count_lengths(text, type, [&](size_t /*row*/, size_t length) { bytes += length; });
    }
  }
  return bytes;
}

Buffer<uint32_t> counted_row_bytes(const Batch& batch, std::span<const Type> types) {
  Buffer<uint32_t> bytes(batch.rows(), static_cast<uint32_t>(fixed_row_bytes(types)));
  for (size_t index = 0; index < types.size(); ++index) {
    if (!types[index].is_variable_length()) continue;
    count_lengths(batch.column(index), types[index],
                  [&](size_t row, size_t length) { bytes[row] += length; });
  }
  return bytes;
}

}  // namespace ampsim
