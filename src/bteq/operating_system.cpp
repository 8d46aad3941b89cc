#include "bteq/operating_system.hpp"

#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "core/error.hpp"

namespace ampsim::bteq {

CommandOutcome run_system_command(const std::string& command) {
  constexpr int kSignalledBase = 128;
  FILE* pipe = popen(("exec </dev/null; " + command).c_str(), "r");
  if (pipe == nullptr) fail(ErrorCode::Storage, "Cannot start a shell: {}.", std::strerror(errno));
  CommandOutcome outcome;
  std::array<char, BUFSIZ> chunk{};
  while (const size_t length = std::fread(chunk.data(), 1, chunk.size(), pipe)) {
    outcome.output.append(chunk.data(), length);
  }
  if (outcome.output.ends_with('\n')) outcome.output.pop_back();
  const int status = pclose(pipe);
  outcome.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalledBase + WTERMSIG(status);
  return outcome;
}

}  // namespace ampsim::bteq
