#include "core/cancellation.hpp"

#include <atomic>
#include <ctime>
#include <utility>
#include <vector>

namespace ampsim {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds kTimeBetweenLooks{10};

// A signal belongs to the whole process, and so does this.
struct CancellationState {
  std::atomic<Cancellation> cause = Cancellation::None;
  steady_clock::time_point deadline = steady_clock::time_point::max();
  std::vector<std::function<void()>> watches;
  std::chrono::nanoseconds next_look{};
} cancellation_state;

// The time of the kernel's latest tick, which takes no more than a read from memory.
std::chrono::nanoseconds coarse_time() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void withdraw(Cancellation cause) {
  cancellation_state.cause.compare_exchange_strong(cause, Cancellation::None);
}

void set_deadline(steady_clock::time_point end) {
  cancellation_state.deadline = end;
  cancellation_state.next_look = {};
  withdraw(Cancellation::Deadline);
}

}  // namespace

Cancellation pending_cancellation() {
  CancellationState& state = cancellation_state;
  if (const auto now = coarse_time(); now >= state.next_look) {
    state.next_look = now + kTimeBetweenLooks;
    if (steady_clock::now() >= state.deadline) cancel(Cancellation::Deadline);
    for (const auto& look : state.watches) look();
  }
  return state.cause;
}

void check_cancelled() {
  switch (pending_cancellation()) {
    case Cancellation::None: return;
    case Cancellation::Deadline:
      throw Error(kPastDeadline, "The request was aborted: its time is up.");
    case Cancellation::Interrupt:
      throw Error(kInterrupted, "The transaction was aborted by the user.");
    case Cancellation::Termination:
      throw Error(kTerminated, "The statement was abandoned, because the job was told to end.");
  }
}

void cancel(Cancellation cause) {
  Cancellation known = cancellation_state.cause;
  while (known < cause && !cancellation_state.cause.compare_exchange_weak(known, cause)) {
  }
}

void withdraw_cancellation() {
  withdraw(Cancellation::Deadline);
  withdraw(Cancellation::Interrupt);
}

Deadline::Deadline(steady_clock::time_point end) : outer_end_(cancellation_state.deadline) {
  set_deadline(std::min(end, outer_end_));
}

Deadline::~Deadline() {
  set_deadline(outer_end_);
}

CancellationWatch::CancellationWatch(std::function<void()> look) {
  cancellation_state.watches.push_back(std::move(look));
}

CancellationWatch::~CancellationWatch() {
  cancellation_state.watches.pop_back();
}

}  // namespace ampsim
