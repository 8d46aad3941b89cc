#include "cli/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "core/cancellation.hpp"

namespace ampsim::cli {
namespace {

// A rank that is stuck in a system call ends after this long, by SIGALRM. The database survives
// that as it survives any crash. Slurm waits 30 seconds before it kills.
constexpr unsigned kSecondsToEnd = 20;

volatile std::sig_atomic_t ending_signal = 0;

void begin_ending(int signal) {
  if (ending_signal != 0) return;
  const int saved_errno = errno;
  ending_signal = signal;
  cancel(Cancellation::Termination);
  // A read of standard input then resumes at the end of an empty file.
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  alarm(kSecondsToEnd);
  errno = saved_errno;
}

// A signal that the caller had ignored, as nohup does, stays ignored.
void handle(int signal, void (*handler)(int)) {
  if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
}

const char* ending_signal_name() {
  switch (ending_signal) {
    case SIGTERM: return "SIGTERM";
    case SIGINT: return "SIGINT";
    case SIGHUP: return "SIGHUP";
    default: return "a signal to one of its ranks";
  }
}

}  // namespace

void end_job_on_signals() {
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) handle(signal, begin_ending);
}

void interrupt_statements_on_ctrl_c() {
  std::signal(SIGINT, [](int) { cancel(Cancellation::Interrupt); });
}

void fail_if_told_to_end() {
  if (pending_cancellation() != Cancellation::Termination) return;
  throw Error(kTerminated,
              fmt::format("The job was ended by {}. What had committed stands, the rest was "
                          "undone, and nothing more was run.",
                          ending_signal_name()));
}

void die_if_ended_by_ctrl_c() {
  if (ending_signal != SIGINT) return;
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

}  // namespace ampsim::cli
