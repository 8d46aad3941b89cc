#include "core/text_pool.hpp"

#include "core/error.hpp"
#include "core/row_hash.hpp"
#include "core/text.hpp"

namespace ampsim {

const uint64_t* TextPool::hashes() const {
  if (hashes_.empty()) {
    hashes_ = Buffer<uint64_t>(size());
    for (size_t code = 0; code < size(); ++code) hashes_[code] = hash_text((*this)[code]);
  }
  return hashes_.data();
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
