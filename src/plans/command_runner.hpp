#pragma once

#include "core/batch.hpp"
#include "plans/command.hpp"

namespace ampsim::plans {

// One rank's AMPs. The dispatcher reaches rank 0's through this, and so never includes them.
class CommandRunner {
 public:
  virtual ~CommandRunner() = default;

  // Every rank calls this with the same command. It never throws and never leaves another rank
  // waiting: an error comes back in the report. An AnswerSink's rows arrive in rank 0's `answer`.
  virtual Report run(const Command& command, std::vector<Batch>& answer) = 0;
};

}  // namespace ampsim::plans
