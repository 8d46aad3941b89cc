#pragma once

#include <memory>
#include <optional>

#include "core/batch.hpp"

namespace ampsim::amp {

// One AMP's run of a source or a stage. The sink pulls, so it pauses a whole pipeline, in the
// middle of a probe too, simply by not asking while its exchange round is full.
class Operator {
 public:
  virtual ~Operator() = default;

  // Between 1 and about kBatchRows rows, or nothing at the end and from then on. The order of the
  // rows must not depend on how the input was cut into batches, which varies with the rank count.
  virtual std::optional<Batch> next() = 0;
};

using OperatorPointer = std::unique_ptr<Operator>;

}  // namespace ampsim::amp
