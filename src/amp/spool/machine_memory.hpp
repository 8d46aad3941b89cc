#pragma once

#include <cstdint>

namespace ampsim::amp {

// What this host can still give without swapping, or less if a control group of the process says
// so, as under Slurm and in containers.
uint64_t available_memory();

}  // namespace ampsim::amp
