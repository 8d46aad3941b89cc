#pragma once

#include <vector>

#include "amp/operator.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::amp {

// What the stages of one pipeline share while they are opened.
class StageContext {
 public:
  StageContext(uint32_t amp, uint32_t amp_count) : amp_count_(amp_count), seed_(amp) {}

  uint32_t amp_count() const { return amp_count_; }

  // Differs for every AMP and expression, so that two RANDOM calls do not agree.
  uint64_t next_seed();

 private:
  uint32_t amp_count_;
  uint64_t seed_;
};

// Rows for a stage to read.
struct StageInput {
  OperatorPointer rows;
  std::vector<Type> types;

  std::vector<Batch> read_parts() const;
  Batch read_all() const { return concatenate(read_parts(), types); }
};

// Turns a batch into one with a column for each expression. A plain column stays ungathered.
class Projection {
 public:
  void add(const expr::Expression& expression, StageContext& context);
  Batch evaluate(const Batch& input) const;

  const std::vector<Type>& types() const { return types_; }

 private:
  struct Column {
    uint32_t position;
    std::unique_ptr<expr::Evaluator> evaluator;  // Null for a plain column.
  };

  std::vector<Column> columns_;
  std::vector<Type> types_;
};

Projection make_projection(std::span<const expr::Expression> expressions, StageContext& context);

}  // namespace ampsim::amp
