#include "amp/operators/stage_context.hpp"

#include "core/row_hash.hpp"

namespace ampsim::amp {

StageContext StageContext::for_slices(uint32_t slice_count) {
  StageContext sliced = *this;
  sliced.amp_count_ = slice_count;
  sliced.seed_ = hash_integer(static_cast<int64_t>(~next_seed()));
  sliced.keys_of_last_slice_ = std::make_shared<size_t>(0);
  return sliced;
}

size_t StageContext::guessed_keys() const {
  const size_t last = keys_of_last_slice_ ? *keys_of_last_slice_ : 0;
  return last < kBatchRows ? 0 : last + last / 8 + kBatchRows;
}

void StageContext::note_keys(size_t count) const {
  if (keys_of_last_slice_) *keys_of_last_slice_ = count;
}

uint64_t StageContext::next_seed() {
  return std::exchange(seed_, seed_ + kMaxAmps);
}

StageContext StageContext::for_part() const {
  StageContext part = *this;
  ++part.depth_;
  part.keys_of_last_slice_.reset();
  return part;
}

std::vector<Batch> StageInput::read_parts() const {
  std::vector<Batch> parts;
  while (const std::optional<Batch> batch = rows->next()) parts.push_back(batch->gathered());
  return parts;
}

void Projection::add(const expr::Expression& expression, StageContext& context) {
  columns_.push_back({expression.column, expression.is_column()
                                             ? nullptr
                                             : expr::compile(expression, context.next_seed())});
  types_.push_back(expression.type);
}

Batch Projection::evaluate(const Batch& input) const {
  Batch output(input.rows());
  for (const Column& column : columns_) {
    if (column.evaluator) {
      output.add_column(column.evaluator->evaluate(input));
    } else {
      output.add_column(input, column.position);
    }
  }
  return output;
}

Projection make_projection(std::span<const expr::Expression> expressions, StageContext& context) {
  Projection projection;
  for (const expr::Expression& expression : expressions) projection.add(expression, context);
  return projection;
}

}  // namespace ampsim::amp
