#pragma once

#include <vector>

#include "amp/operator.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::amp {

class Workspace;

// What the stages of one pipeline share while they are opened.
class StageContext {
 public:
  StageContext(uint32_t amp, uint32_t amp_count, Workspace& workspace)
      : amp_count_(amp_count), seed_(amp), workspace_(&workspace) {}

  uint32_t amp_count() const { return amp_count_; }
  Workspace& workspace() const { return *workspace_; }

  // How often the stage's rows have been split for want of memory, and the context of such a part.
  uint32_t depth() const { return depth_; }
  StageContext for_part() const;

  // For a stage that treats each of this many hash slices as an AMP.
  StageContext for_slices(uint32_t slice_count);

  // Slices are alike, so a stage expects a few more keys than it found in the one before.
  size_t guessed_keys() const;
  void note_keys(size_t count) const;

  // Differs for every AMP and expression, so that two RANDOM calls do not agree.
  uint64_t next_seed();

 private:
  uint32_t amp_count_;
  uint64_t seed_;
  Workspace* workspace_;
  uint32_t depth_ = 0;
  std::shared_ptr<size_t> keys_of_last_slice_;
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
