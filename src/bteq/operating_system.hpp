#pragma once

#include <string>

namespace ampsim::bteq {

struct CommandOutcome {
  int exit_status = 0;
  std::string output;  // Its standard output, which must not land among CSV or JSON results.
};

// Runs .OS through /bin/sh, without standard input: that may hold the rest of the script.
CommandOutcome run_system_command(const std::string& command);

}  // namespace ampsim::bteq
