#pragma once

#include <span>

#include "plans/report.hpp"
#include "plans/step.hpp"

namespace ampsim::plans {

// A step and what it cost, summed over its runs: a recursion runs its steps many times.
struct StepRecord {
  Step step;
  uint64_t runs = 0;
  bool failed = false;
  double wall_seconds = 0;
  double work_seconds = 0;
  double transfer_seconds = 0;
  double wait_seconds = 0;
  uint64_t bytes_sent = 0;
  uint64_t spilled_bytes = 0;
  std::vector<HotKey> hot_keys;
  std::vector<AmpMeters> amps;  // Those that had a part, in order.

  void add_run(const Report& report, double seconds);
};

template <class Number>
Number total(std::span<const AmpMeters> amps, Number AmpMeters::*meter) {
  Number sum = 0;
  for (const AmpMeters& amp : amps) sum += amp.*meter;
  return sum;
}

template <class Number>
Number highest(std::span<const AmpMeters> amps, Number AmpMeters::*meter) {
  Number most = 0;
  for (const AmpMeters& amp : amps) most = std::max(most, amp.*meter);
  return most;
}

// Teradata's skew factor, 100 - 100 * average / maximum: the percentage of the whole system's
// capacity that goes unused while the busiest AMP finishes.
template <class Number>
double skew(std::span<const AmpMeters> amps, Number AmpMeters::*meter, uint32_t amp_count) {
  const auto most = static_cast<double>(highest(amps, meter));
  return most == 0 ? 0 : std::max(100 - 100 * (total(amps, meter) / most) / amp_count, 0.0);
}

// The wall time with a core for each AMP and a free network.
double critical_path_seconds(std::span<const StepRecord> records);

// Adds `more` to `sums`, AMP by AMP.
void add_meters(std::vector<AmpMeters>& sums, std::span<const AmpMeters> more);

}  // namespace ampsim::plans
