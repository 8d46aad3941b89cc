#include "core/counted_size.hpp"

#include <array>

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

// Calls add(row, bytes) for every variable-length value. LATIN takes a byte a character and
// UNICODE two.
template <class Add>
void count_lengths(const Batch& batch, std::span<const Type> types, Add add) {
  for (size_t index = 0; index < types.size(); ++index) {
    if (!types[index].is_variable_length()) continue;
    const Vector& text = batch.column(index);
    const TextPool& pool = *text.pool();
    const bool byte_a_character = pool.is_ascii() || types[index].is_binary();
    const uint32_t character_bytes = types[index].unicode ? 2 : 1;
    text.visit_narrow([&](const auto* codes) {
      for (size_t row = 0; row < batch.rows(); ++row) {
        if (!byte_a_character && row + kRowsAhead < batch.rows()) {
          __builtin_prefetch(pool[codes[row + kRowsAhead]].data());
        }
        if (text.is_null(row)) continue;
        const std::string_view value = pool[codes[row]];
        add(row, character_bytes * (byte_a_character ? value.size() : characters_of_entry(value)));
      }
    });
  }
}

}  // namespace

uint64_t fixed_row_bytes(std::span<const Type> types) {
  uint64_t bytes = kRowOverheadBytes;
  for (const Type& type : types) bytes += type.counted_width();
  return bytes;
}

uint64_t counted_bytes(const Batch& batch, std::span<const Type> types) {
  uint64_t bytes = batch.rows() * fixed_row_bytes(types);
  count_lengths(batch, types, [&](size_t /*row*/, size_t length) { bytes += length; });
  return bytes;
}

Buffer<uint32_t> counted_row_bytes(const Batch& batch, std::span<const Type> types) {
  Buffer<uint32_t> bytes(batch.rows(), static_cast<uint32_t>(fixed_row_bytes(types)));
  count_lengths(batch, types, [&](size_t row, size_t length) { bytes[row] += length; });
  return bytes;
}

}  // namespace ampsim
