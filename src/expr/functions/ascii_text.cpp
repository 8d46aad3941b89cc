#include "expr/functions/ascii_text.hpp"

#include "core/kernel.hpp"

namespace ampsim::expr {
namespace {

AMPSIM_KERNEL void flip_letters(char first_letter, char* bytes, size_t count) {
  for (size_t index = 0; index < count; ++index) {
    const bool flips = static_cast<uint8_t>(bytes[index] - first_letter) < 26;
    bytes[index] = static_cast<char>(bytes[index] ^ (flips ? 'a' - 'A' : 0));
  }
}

}  // namespace

Vector with_changed_bytes(const Vector& text, const ByteChange& change) {
  TextPoolBuilder builder;
  builder.add_entries(*text.pool(), text.elements<uint32_t>());
  const TextPoolPointer copy = builder.finish();
  Buffer<char> bytes = copy->bytes();
  change(copy->offsets(), bytes.data());
  return Vector::of_text(copy);
}

Vector with_ascii_case(const Vector& text, bool upper) {
  return with_changed_bytes(text, [upper](std::span<const uint32_t> offsets, char* bytes) {
    flip_letters(upper ? 'a' : 'A', bytes, offsets.back());
  });
}

}  // namespace ampsim::expr
