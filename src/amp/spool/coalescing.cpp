#include "amp/spool/coalescing.hpp"

#include "core/cancellation.hpp"

namespace ampsim::amp {
namespace {

// Below this, what every later operator spends on a batch outweighs one copy of its rows.
constexpr size_t kSmallBatchRows = kBatchRows / 4;

class Coalescer : public Operator {
 public:
  explicit Coalescer(OperatorPointer input) : input_(std::move(input)) {}

  std::optional<Batch> next() override {
    check_cancelled();
    while (!large_ && small_.rows() + kSmallBatchRows <= kBatchRows) {
      std::optional<Batch> batch = input_->next();
      if (!batch) break;
      if (batch->rows() < kSmallBatchRows) {
        small_.append(*batch);
      } else {
        large_ = std::move(batch);
      }
    }
    if (small_.rows() > 0) return small_.finish();
    return std::exchange(large_, std::nullopt);
  }

 private:
  OperatorPointer input_;
  BatchJoiner small_;
  std::optional<Batch> large_;  // Follows the small ones.
};

}  // namespace

void BatchJoiner::append(const Batch& batch) {
  columns_.reserve(batch.width());
  for (size_t index = 0; index < batch.width(); ++index) {
    const Vector& column = batch.column(index);
    if (index == columns_.size()) columns_.emplace_back(column.representation());
    columns_[index].append(column);
  }
  rows_ += batch.rows();
}

Batch BatchJoiner::finish() {
  Batch joined(std::exchange(rows_, 0));
  for (VectorBuilder& column : columns_) joined.add_column(column.finish());
  return joined;
}

Batch with_compact_text(const Batch& rows) {
  Batch compact(rows.rows());
  for (size_t index = 0; index < rows.width(); ++index) {
    compact.add_column(rows.column(index).with_compact_pool());
  }
  return compact;
}

OperatorPointer coalesce(OperatorPointer input) {
  return std::make_unique<Coalescer>(std::move(input));
}

}  // namespace ampsim::amp
