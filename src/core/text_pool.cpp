#include "core/text_pool.hpp"

#include <array>

#include "core/error.hpp"
#include "core/row_hash.hpp"
#include "core/text.hpp"

namespace ampsim {
namespace {

constexpr size_t kBlockEntries = 128;

}  // namespace

const uint64_t* TextPool::hashes() const {
  if (hashes_.empty()) {
    hashes_ = Buffer<uint64_t>(size());
    for (size_t code = 0; code < size(); ++code) hashes_[code] = hash_text((*this)[code]);
  }
  return hashes_.data();
}

uint32_t TextPoolBuilder::add_entries(const TextPool& source, std::span<const uint32_t> codes) {
  const auto first_code = static_cast<uint32_t>(size());
  const uint32_t* offsets = source.offsets().data();
  // Reading a block's places first lets the cache misses of scattered entries overlap.
  std::array<std::string_view, kBlockEntries> block;
  for (; !codes.empty(); codes = codes.subspan(std::min(codes.size(), kBlockEntries))) {
    const size_t count = std::min(codes.size(), kBlockEntries);
    uint32_t* ends = offsets_.extend(count);
    size_t end = bytes_.size();
    bool are_adjacent = true;
    for (size_t index = 0; index < count; ++index) {
      const uint32_t code = codes[index];
      block[index] = {source.bytes().data() + offsets[code], offsets[code + 1] - offsets[code]};
      __builtin_prefetch(block[index].data());
      end += block[index].size();
      ends[index] = static_cast<uint32_t>(end);
      are_adjacent &= code == codes[0] + index;
    }
    if (end > UINT32_MAX) fail_too_large();
    if (are_adjacent) {
      bytes_.append(block[0].data(), end - bytes_.size());
      continue;
    }
    char* target = bytes_.extend(end - bytes_.size());
    for (size_t index = 0; index < count; ++index) target = copy_padded(block[index], target);
  }
  return first_code;
}

TextPoolPointer TextPoolBuilder::peek() {
  return std::make_shared<const TextPool>(offsets_.peek(), bytes_.peek(), TextPool::Traits{});
}

TextPoolPointer TextPoolBuilder::finish(bool dictionary) {
  const TextPool::Traits traits{.ascii = is_ascii({bytes_.data(), bytes_.size()}),
                                .dictionary = dictionary};
  auto pool = std::make_shared<const TextPool>(offsets_.finish(), bytes_.finish(), traits);
  offsets_.push_back(0);
  return pool;
}

void TextPoolBuilder::fail_too_large() {
  fail(ErrorCode::LimitExceeded, "One column of one AMP's work holds more than 4 GiB of text.");
}

}  // namespace ampsim
