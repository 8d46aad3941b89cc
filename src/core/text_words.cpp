#include "core/text_words.hpp"

#include "core/kernel.hpp"

namespace ampsim {
namespace {

AMPSIM_KERNEL void put_in_order(uint64_t* __restrict words, const uint32_t* sizes, size_t count,
                                Collation collation) {
  const uint64_t padding = collation == Collation::Binary ? 0 : ' ' * kEveryByte;
  const uint64_t folding = collation == Collation::CaseBlind ? UINT64_MAX : 0;
  for (size_t row = 0; row < count; ++row) {
    const uint64_t present = first_bytes_mask(sizes[row]);
    const uint64_t word = (words[row] & present) | (padding & ~present);
    words[row] = __builtin_bswap64(word ^ ((word ^ ascii_upper_word(word)) & folding));
  }
}

}  // namespace

Buffer<uint64_t> ordered_words(const Vector& text, size_t offset, Collation collation) {
  const size_t count = text.size();
  Buffer<uint64_t> words(count);
  Buffer<uint32_t> sizes(count);
  const uint32_t* offsets = text.pool()->offsets().data();
  const char* bytes = text.pool()->bytes().data();
  // In two loops, so that the cache misses of scattered rows overlap.
  text.visit_narrow([&, starts = words.data(), size = sizes.data()](const auto* codes) {
    for (size_t row = 0; row < count; ++row) {
      const uint32_t end = offsets[codes[row] + 1];
      starts[row] = std::min<size_t>(offsets[codes[row]] + offset, end);
      size[row] = static_cast<uint32_t>(end - starts[row]);
    }
  });
  for (uint64_t& word : words) word = load_word(bytes + word);
  put_in_order(words.data(), sizes.data(), count, collation);
  return words;
}

}  // namespace ampsim
