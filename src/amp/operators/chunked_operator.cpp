#include "amp/operators/chunked_operator.hpp"

#include "core/cancellation.hpp"

namespace ampsim::amp {

std::optional<Batch> ChunkedOperator::next() {
  check_cancelled();
  while (chunk_ && position_ == chunk_->rows()) {
    chunk_ = next_chunk();
    check_cancelled();
    position_ = 0;
  }
  if (!chunk_) return std::nullopt;
  if (chunk_->rows() <= kBatchRows) return std::exchange(*chunk_, Batch());
  const size_t count = std::min(kBatchRows, chunk_->rows() - position_);
  return chunk_->slice(std::exchange(position_, position_ + count), count);
}

std::optional<Batch> BlockingOperator::next_chunk() {
  if (std::exchange(computed_, true)) return std::nullopt;
  return compute();
}

}  // namespace ampsim::amp
