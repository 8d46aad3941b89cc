#include "amp/spool/coalescing.hpp"

#include "core/cancellation.hpp"

namespace ampsim::amp {
namespace {

class Coalescer : public Operator {
 public:
  Coalescer(OperatorPointer input, size_t small_rows)
      : input_(std::move(input)), small_rows_(small_rows) {}

  std::optional<Batch> next() override {
    check_cancelled();
    while (!large_ && small_.rows() + small_rows_ <= kBatchRows) {
      std::optional<Batch> batch = input_->next();
      if (!batch) break;
      if (batch->rows() < small_rows_) {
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
  size_t small_rows_;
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
  for (VectorBuilder& column : columns_) {
    joined.add_column(column.finish());
    column.expect(joined.rows());
  }
  return joined;
}

Batch with_compact_text(const Batch& rows) {
  Batch compact(rows.rows());
  for (size_t index = 0; index < rows.width(); ++index) {
    compact.add_column(rows.column(index).with_compact_pool());
  }
  return compact;
}

OperatorPointer coalesce(OperatorPointer input, size_t small_rows) {
  return std::make_unique<Coalescer>(std::move(input), small_rows);
}

}  // namespace ampsim::amp
