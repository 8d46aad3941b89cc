#include "tuning/study/running/child_process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "core/error.hpp"

namespace ampsim::tuning::study {
namespace {

using namespace std::chrono_literals;

// mpirun needs two or three seconds to end its ranks and tidy up.
constexpr auto kPatience = 10s;

class Descriptor {
 public:
  Descriptor(int number, std::string_view name) : number_(number) {
    if (number < 0) fail(ErrorCode::BadFile, "Cannot open {}: {}.", name, std::strerror(errno));
  }
  ~Descriptor() { ::close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

  std::string contents() const {
    std::string text(::lseek(number_, 0, SEEK_END), '\0');
    text.resize(std::max<ssize_t>(::pread(number_, text.data(), text.size(), 0), 0));
    return text;
  }

 private:
  int number_;
};

// Unlike a pipe it never fills up, so nobody has to read while the child writes.
Descriptor file_in_memory() {
  return {::memfd_create("ampsim", MFD_CLOEXEC), "a file in memory"};
}

[[noreturn]] void become(char* const* arguments, std::array<int, 3> streams, pid_t parent,
                         int failure_pipe) {
  ::setsid();
  std::signal(SIGTERM, SIG_DFL);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (::getppid() != parent) ::_exit(1);
  for (int stream = 0; stream < 3; ++stream) ::dup2(streams[stream], stream);
  ::execvp(arguments[0], arguments);
  const int error = errno;
  ::_exit(static_cast<int>(::write(failure_pipe, &error, sizeof error)));
}

pid_t spawn(Words command, std::array<int, 3> streams) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  // If it were ignored, as a parent may leave it, no exit status could be had.
  std::signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> failure_pipe{-1, -1};
  const pid_t parent = ::getpid();
  const pid_t child = ::pipe2(failure_pipe.data(), O_CLOEXEC) == 0 ? ::fork() : -1;
  if (child == 0) become(arguments.data(), streams, parent, failure_pipe[1]);
  int error = child < 0 ? errno : 0;
  ::close(failure_pipe[1]);
  if (child > 0 && ::read(failure_pipe[0], &error, sizeof error) > 0) ::waitpid(child, nullptr, 0);
  ::close(failure_pipe[0]);
  if (error != 0) {
    fail(ErrorCode::BadFile, "Cannot start {}: {}.", command.front(), std::strerror(error));
  }
  return child;
}

std::optional<int> reap(pid_t child, int options) {
  int status = 0;
  if (::waitpid(child, &status, options) == 0) return std::nullopt;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

ChildProcess::ChildProcess(const Words& command, const std::string& log) {
  const Descriptor input(::open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null");
  const Descriptor output(::open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                          log);
  id_ = spawn(command, {input.number(), output.number(), output.number()});
}

ChildProcess::~ChildProcess() {
  if (exit_status()) return;
  ::kill(id_, SIGTERM);
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!exit_status()) {
    if (std::chrono::steady_clock::now() > deadline) ::kill(id_, SIGKILL);
    std::this_thread::sleep_for(20ms);
  }
}

std::optional<int> ChildProcess::exit_status() {
  if (!exit_status_) exit_status_ = reap(id_, WNOHANG);
  return exit_status_;
}

Reply ask(const Words& command, const std::string& input) {
  const Descriptor given = file_in_memory();
  const Descriptor output = file_in_memory();
  const Descriptor errors = file_in_memory();
  if (::pwrite(given.number(), input.data(), input.size(), 0) < 0) throw std::bad_alloc();
  const pid_t child = spawn(command, {given.number(), output.number(), errors.number()});
  const bool succeeded = reap(child, 0) == 0;
  return {succeeded, output.contents(), errors.contents()};
}

}  // namespace ampsim::tuning::study
