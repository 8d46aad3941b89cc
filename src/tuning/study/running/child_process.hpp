#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace ampsim::tuning::study {

using Words = std::vector<std::string>;

// A program started without a shell. It has a session of its own, so that only this process hears
// the terminal, and it is sent SIGTERM however this process ends.
class ChildProcess {
 public:
  // Its output and errors are appended to `log`. Fails if it cannot be started.
  ChildProcess(const Words& command, const std::string& log);
  // Ends it, and waits for that.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // As a shell would give it; nothing while it runs.
  std::optional<int> exit_status();

 private:
  pid_t id_;
  std::optional<int> exit_status_;
};

struct Reply {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

// Runs a brief command to its end. Fails if it cannot be started.
Reply ask(const Words& command, const std::string& input = "");

}  // namespace ampsim::tuning::study
