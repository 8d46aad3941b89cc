#pragma once

#include <memory>

#include "cli/arguments.hpp"
#include "cli/job.hpp"

namespace ampsim::cli {

struct Example {
  std::string purpose;
  std::string command_line;
};

struct Help {
  std::string name;
  std::string summary;  // One line, for the list of commands.
  std::vector<Example> examples;
  bool is_hidden = false;  // For a command that only another one runs.
};

// One of the program's commands. Each has a file in commands/.
class Command {
 public:
  virtual ~Command() = default;

  virtual Help help() const = 0;
  // Binds its arguments to its own members, which are filled before run().
  virtual void declare(Arguments& arguments) = 0;
  // Gives the exit status, or throws an Error to be printed. MPI has not been started.
  virtual int run() = 0;
};

using CommandPointer = std::unique_ptr<Command>;

// A command that runs on rank 0 of a job, while the other ranks serve it.
class JobCommand : public Command {
 public:
  int run() override {
    return run_job([this](pe::Dispatcher& dispatcher) { return lead(dispatcher); });
  }

 private:
  virtual int lead(pe::Dispatcher& dispatcher) = 0;
};

}  // namespace ampsim::cli
