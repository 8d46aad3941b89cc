#pragma once

#include "plans/command_runner.hpp"

namespace ampsim::bynet {
class Bynet;
}

namespace ampsim::pe {

// Rank 0's end of the BYNET: broadcasts a command, takes its own part in it, and collects every
// rank's report.
class Dispatcher {
 public:
  Dispatcher(bynet::Bynet& bynet, plans::CommandRunner& local_amps);
  // Stops the other ranks, however rank 0 came to its end.
  ~Dispatcher();
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  // The ranks' reports joined. If any rank failed, throws the error of the lowest AMP.
  plans::Report send(const plans::Command& command);
  plans::Report send(const plans::Command& command, std::vector<Batch>& answer);

  // The same, but a failure is left in the report, beside the meters of the work done until then.
  plans::Report try_send(const plans::Command& command, std::vector<Batch>& answer);

  int rank_count() const;

 private:
  bynet::Bynet& bynet_;
  plans::CommandRunner& local_amps_;
};

}  // namespace ampsim::pe
