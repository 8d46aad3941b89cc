#pragma once

#include <memory>

#include "plans/command_runner.hpp"

namespace ampsim::bynet {
class Bynet;
}

namespace ampsim::amp {

class AmpGroup;
class InputCopies;

// One rank of the system. Like a Teradata node it hosts some of the attached database's AMPs, and
// does the work of each in turn.
class Node : public plans::CommandRunner {
 public:
  explicit Node(bynet::Bynet& bynet);
  ~Node() override;

  plans::Report run(const plans::Command& command, std::vector<Batch>& answer) override;

  // The whole life of a rank above 0: runs what the dispatcher broadcasts, until Stop.
  void serve();

 private:
  void attach(const plans::AttachDatabase& database);
  void detach();
  AmpGroup& attached();

  bynet::Bynet& bynet_;
  std::unique_ptr<AmpGroup> amps_;
  std::unique_ptr<InputCopies> input_copies_;
};

}  // namespace ampsim::amp
