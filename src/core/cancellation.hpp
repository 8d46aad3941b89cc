#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "core/error.hpp"

// Stopping a statement that is under way. Nothing is stopped from outside: long loops call
// check_cancelled(), which throws, so a cancelled statement is undone as any failed one is.
namespace ampsim {

// A later cause replaces an earlier one, and never the other way round.
enum class Cancellation : uint8_t {
  None,
  Deadline,     // Statements fail with kPastDeadline until the Deadline is destroyed.
  Interrupt,    // Ctrl-C in the shell: they fail with kInterrupted until it is withdrawn.
  Termination,  // The job must end: they fail with kTerminated from now on.
};

inline constexpr ErrorCode kInterrupted{3110};
inline constexpr ErrorCode kPastDeadline{3156};
inline constexpr ErrorCode kTerminated{9960};

// Both cost a few nanoseconds: call them once a batch, not once a row, and on the main thread.
// Work that tidies up after a failure must not call the second.
Cancellation pending_cancellation();
void check_cancelled();

// Safe in a signal handler.
void cancel(Cancellation cause);
// Lets statements run again, unless the cause is Termination.
void withdraw_cancellation();

// On rank 0, cancels on all ranks whatever runs after `end` while this lives. Deadlines nest.
class Deadline {
 public:
  explicit Deadline(std::chrono::steady_clock::time_point end);
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

 private:
  std::chrono::steady_clock::time_point outer_end_;
};

// For a cause that has to be looked for, such as a message from another rank. While this lives, the
// checks above call `look` about every 10 ms, and it may call cancel(). Watches nest.
class CancellationWatch {
 public:
  explicit CancellationWatch(std::function<void()> look);
  ~CancellationWatch();
  CancellationWatch(const CancellationWatch&) = delete;
  CancellationWatch& operator=(const CancellationWatch&) = delete;
};

}  // namespace ampsim
