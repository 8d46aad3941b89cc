#pragma once

#include <ctime>

namespace ampsim::amp {

// Adds this thread's CPU time, from here to the end of the scope, to a meter. Reading the clock is
// a system call, so a scope should cover many batches. It must never cover a call to the BYNET.
class CpuCharge {
 public:
  explicit CpuCharge(double& seconds) : seconds_(seconds), start_(now()) {}
  ~CpuCharge() { seconds_ += now() - start_; }
  CpuCharge(const CpuCharge&) = delete;
  CpuCharge& operator=(const CpuCharge&) = delete;

 private:
  static double now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  double& seconds_;
  double start_;
};

}  // namespace ampsim::amp
