#include "bynet/waiter.hpp"

#include <sys/prctl.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "bynet/start_up.hpp"
#include "core/cancellation.hpp"

namespace ampsim::bynet {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// Ranks with even work reach the end of a step this close together.
constexpr Clock::duration kSpinForRanks = 200us;
// Long enough for a full round in shared memory.
constexpr Clock::duration kSpinForTransfer = 2ms;

// A nap is this fraction of the wait so far, so oversleeping costs a step under one percent.
constexpr int kWaitPerNap = 128;
constexpr Clock::duration kShortestNap = 20us;
constexpr Clock::duration kLongestNap = 1ms;

// By default the kernel may add 50 µs to every nap.
constexpr unsigned long kTimerSlackNanoseconds = 1000;

// A collective advances one stage a test, so with one test between naps each stage would cost a
// nap.
constexpr int kTestsBetweenNaps = 4;

bool is_complete(MPI_Request& request) {
  int complete = 0;
  for (int test = 0; test < kTestsBetweenNaps && complete == 0; ++test) {
    check_mpi(MPI_Test(&request, &complete, MPI_STATUS_IGNORE), "MPI_Test");
  }
  return complete != 0;
}

}  // namespace

Waiter::Waiter(bool ranks_share_cores) : ranks_share_cores_(ranks_share_cores) {
  prctl(PR_SET_TIMERSLACK, kTimerSlackNanoseconds);
}

double Waiter::wait(MPI_Request& request, Awaited awaited) const {
  const Clock::time_point start = Clock::now();
  const Clock::duration spin = awaited == Awaited::Ranks ? kSpinForRanks : kSpinForTransfer;
  while (!is_complete(request)) {
    const Clock::duration waited = Clock::now() - start;
    if (waited > spin) {
      pending_cancellation();  // Passes one on to the ranks that are being waited for.
      std::this_thread::sleep_for(std::clamp(waited / kWaitPerNap, kShortestNap, kLongestNap));
    } else if (ranks_share_cores_) {
      std::this_thread::yield();
    }
  }
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace ampsim::bynet
