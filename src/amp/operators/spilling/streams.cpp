#include "amp/operators/spilling/streams.hpp"

#include <numeric>

#include "amp/spool/spool_writer.hpp"

namespace ampsim::amp {
namespace {

class Replay final : public Operator {
 public:
  explicit Replay(std::vector<Batch> batches) : batches_(std::move(batches)) {}

  std::optional<Batch> next() override {
    if (position_ == batches_.size()) return std::nullopt;
    return std::move(batches_[position_++]);
  }

 private:
  std::vector<Batch> batches_;
  size_t position_ = 0;
};

class Chain final : public Operator {
 public:
  Chain(OperatorPointer first, OperatorPointer second)
      : first_(std::move(first)), second_(std::move(second)) {}

  std::optional<Batch> next() override {
    if (first_) {
      if (std::optional<Batch> batch = first_->next()) return batch;
      first_.reset();
    }
    return second_->next();
  }

 private:
  OperatorPointer first_;
  OperatorPointer second_;
};

class BatchMapper final : public Operator {
 public:
  BatchMapper(OperatorPointer input, std::function<Batch(Batch)> change)
      : input_(std::move(input)), change_(std::move(change)) {}

  std::optional<Batch> next() override {
    std::optional<Batch> batch = input_->next();
    if (!batch) return batch;
    return change_(*std::move(batch));
  }

 private:
  OperatorPointer input_;
  std::function<Batch(Batch)> change_;
};

class RowsSetAside final : public DeferredOperator {
 public:
  RowsSetAside(OperatorPointer input, Workspace& workspace)
      : input_(std::move(input)), writer_(workspace) {}

 private:
  OperatorPointer start() override {
    writer_.add_all(*std::exchange(input_, nullptr));
    return read_shares({writer_.finish()});
  }

  OperatorPointer input_;
  SpoolWriter writer_;
};

}  // namespace

std::optional<Batch> DeferredOperator::next() {
  if (!std::exchange(started_, true)) rows_ = start();
  std::optional<Batch> batch = rows_ ? rows_->next() : std::nullopt;
  if (!batch) rows_.reset();
  return batch;
}

OperatorPointer replay(std::vector<Batch> batches) {
  return std::make_unique<Replay>(std::move(batches));
}

OperatorPointer chain(OperatorPointer first, OperatorPointer second) {
  return std::make_unique<Chain>(std::move(first), std::move(second));
}

OperatorPointer map_batches(OperatorPointer input, std::function<Batch(Batch)> change) {
  return std::make_unique<BatchMapper>(std::move(input), std::move(change));
}

Vector row_numbers(uint64_t first, size_t count) {
  Buffer<int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), static_cast<int64_t>(first));
  return Vector(numbers, {numbers[0], numbers[count - 1]});
}

StageInput with_row_numbers(StageInput input, uint64_t first) {
  input.types.push_back(kBigInt);
  input.rows = map_batches(std::move(input.rows), [given = first](Batch rows) mutable {
    rows.add_column(row_numbers(std::exchange(given, given + rows.rows()), rows.rows()));
    return rows;
  });
  return input;
}

OperatorPointer without_columns(OperatorPointer input, std::vector<uint32_t> dropped) {
  return map_batches(std::move(input), [dropped = std::move(dropped)](const Batch& rows) {
    Batch kept(rows.rows());
    for (uint32_t index = 0; index < rows.width(); ++index) {
      if (std::count(dropped.begin(), dropped.end(), index) == 0) kept.add_column(rows, index);
    }
    return kept;
  });
}

StageInput set_aside(StageInput input, Workspace& workspace) {
  input.rows = std::make_unique<RowsSetAside>(std::move(input.rows), workspace);
  return input;
}

}  // namespace ampsim::amp
