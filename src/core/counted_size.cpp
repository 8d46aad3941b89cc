#include "core/counted_size.hpp"

#include "core/text.hpp"

namespace ampsim {
namespace {

// The text of sorted or joined rows is scattered, and is asked for this far ahead.
constexpr size_t kRowsAhead = 24;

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
        add(row, character_bytes * (byte_a_character ? value.size() : count_characters(value)));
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
