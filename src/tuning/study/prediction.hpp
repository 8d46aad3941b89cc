#pragma once

#include <span>

#include "core/hardware.hpp"

namespace ampsim::plans {
struct StepRecord;
}

namespace ampsim::tuning::study {

// What statements would ask of a system that has a core for each AMP. It is drawn from the meters
// of each AMP, so a run on any number of ranks gives it.
struct Demand {
  double cpu_seconds = 0;  // The busiest AMP of each step, and the parsing engine.
  uint64_t steps = 0;
  uint64_t exchanges = 0;
  double link_bytes = 0;  // Over the busiest AMP's link in each exchange.

  // Where ranks share cores, wall time includes their turns, and only CPU meters can be trusted.
  void add_statement(double elapsed_seconds, std::span<const plans::StepRecord> records,
                     uint32_t amp_count, bool ranks_share_cores);
};

// The wall time of `amp_count` AMPs on as many cores, joined by that network.
double predict_seconds(const Demand& demand, uint32_t amp_count, const Network& network);

}  // namespace ampsim::tuning::study
