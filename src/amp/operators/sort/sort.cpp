#include "amp/operators/sort/sort.hpp"

#include <numeric>

#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/rows.hpp"
#include "amp/operators/sort/row_order.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

using expr::Expression;

// The condition that `value` sorts before `bound`, or with `or_ties` also beside it.
Expression precedes(const Expression& value, const Value& bound, const plans::SortKey& key,
                    bool or_ties) {
  if (bound.is_null()) {
    if (key.nulls_first != or_ties) return expr::make_condition(or_ties);
    return expr::make_call(or_ties ? "is_null" : "is_not_null", {value});
  }
  const std::string comparison = std::string(key.descending ? ">" : "<") + (or_ties ? "=" : "");
  Expression before = expr::make_call(comparison, {value, expr::make_constant(bound, value.type)});
  if (!key.nulls_first) return before;
  return expr::make_or({std::move(before), expr::make_call("is_null", {value})});
}

class SortOperator final : public BlockingOperator {
 public:
  SortOperator(std::span<const plans::SortKey> keys, std::optional<uint64_t> limit,
               StageInput input, StageContext& context)
      : keys_(keys),
        limit_(limit.value_or(UINT64_MAX)),
        input_(std::move(input.rows)),
        types_(std::move(input.types)),
        output_columns_(types_.size()) {
    std::iota(output_columns_.begin(), output_columns_.end(), 0);
    for (const plans::SortKey& key : keys) {
      key_columns_.push_back(key.value.is_column() ? key.value.column : types_.size());
      if (key.value.is_column()) continue;
      computed_keys_.add(key.value, context);
      types_.push_back(key.value.type);
    }
  }

 private:
  Batch compute() override {
    if (limit_ == 0) return Batch();
    while (std::optional<Batch> batch = input_->next()) {
      batch->add_columns(computed_keys_.evaluate(*batch));
      if (contenders_) batch = keep_rows(*batch, contenders_->matching_rows(*batch));
      if (batch->rows() == 0) continue;
      parts_.push_back(batch->gathered());
      held_rows_ += batch->rows();
      if (held_rows_ / 2 >= std::max<uint64_t>(limit_, kBatchRows / 4)) drop_losers();
    }
    input_.reset();
    return first_rows().project(output_columns_);
  }

  Batch first_rows() {
    const Batch rows = concatenate(std::exchange(parts_, {}), types_);
    Selection order = sort_rows(sort_columns(keys_, rows.project(key_columns_)), rows.rows()).rows;
    order.shrink(std::min<uint64_t>(limit_, order.size()));
    return rows.select(order);
  }

  // From now on only rows that sort before the last one kept can enter the result.
  void drop_losers() {
    const Batch kept = first_rows().gathered();
    parts_ = {kept};
    held_rows_ = kept.rows();
    Expression condition = expr::make_condition(false);
    for (size_t index = keys_.size(); index-- > 0;) {
      const uint32_t position = key_columns_[index];
      const Expression value = expr::make_column(position, types_[position], {});
      const Value bound = kept.column(position).value(held_rows_ - 1);
      Expression before = precedes(value, bound, keys_[index], false);
      condition = index + 1 == keys_.size()
                      ? std::move(before)
                      : expr::make_and({precedes(value, bound, keys_[index], true),
                                        expr::make_or({std::move(before), std::move(condition)})});
    }
    contenders_ = expr::compile_predicate(condition);
  }

  std::span<const plans::SortKey> keys_;
  uint64_t limit_;
  OperatorPointer input_;
  Projection computed_keys_;
  std::vector<Type> types_;  // The input's columns, then the computed keys.
  std::vector<uint32_t> output_columns_;
  std::vector<uint32_t> key_columns_;

  std::vector<Batch> parts_;
  size_t held_rows_ = 0;
  std::unique_ptr<expr::Predicate> contenders_;
};

class LimitOperator final : public Operator {
 public:
  LimitOperator(uint64_t limit, OperatorPointer input)
      : remaining_(limit), input_(std::move(input)) {}

  std::optional<Batch> next() override {
    std::optional<Batch> batch = remaining_ > 0 ? input_->next() : std::nullopt;
    if (!batch) return batch;
    if (batch->rows() > remaining_) batch = batch->slice(0, remaining_);
    remaining_ -= batch->rows();
    return batch;
  }

 private:
  uint64_t remaining_;
  OperatorPointer input_;
};

}  // namespace

OperatorPointer open_sort(const plans::Sort& sort, StageInput input, StageContext& context) {
  if (sort.keys.empty()) return first_rows(std::move(input.rows), sort.limit);
  return std::make_unique<SortOperator>(sort.keys, sort.limit, std::move(input), context);
}

OperatorPointer first_rows(OperatorPointer input, std::optional<uint64_t> limit) {
  if (!limit) return input;
  return std::make_unique<LimitOperator>(*limit, std::move(input));
}

}  // namespace ampsim::amp
