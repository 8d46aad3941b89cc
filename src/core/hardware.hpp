#pragma once

#include <cstdint>
#include <string>

// What a job runs on, as the BYNET finds it.
namespace ampsim {

struct Host {
  std::string name;
  std::string processor;
  std::string system;
  uint32_t ranks = 0;
  uint32_t cores = 0;  // That its ranks may run on.
};

struct Network {
  uint32_t ranks = 0;           // Between which it was measured.
  double dispatch_seconds = 0;  // To broadcast a step and gather its reports.
  double latency_seconds = 0;   // Of an all-to-all exchange that carries next to nothing.
  double bytes_per_second = 0;  // That each rank sends in an all-to-all, while it receives as many.
};

}  // namespace ampsim
