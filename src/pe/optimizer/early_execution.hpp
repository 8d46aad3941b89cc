#pragma once

#include "core/batch.hpp"
#include "plans/step.hpp"

namespace ampsim::pe::optimizer {

// Lets the optimizer run the steps planned so far, and plan the rest on what they found.
class EarlyExecution {
 public:
  struct Finding {
    uint64_t rows = 0;          // That the last step produced.
    std::vector<Batch> answer;  // If it had an AnswerSink.
  };

  virtual ~EarlyExecution() = default;
  virtual Finding run_early(plans::Plan steps) = 0;
};

}  // namespace ampsim::pe::optimizer
