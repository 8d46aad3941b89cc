#pragma once

#include "plans/command.hpp"

namespace ampsim::amp {

// This rank's part of the command. It holds one file in memory at a time.
plans::Report check_files(const plans::CheckFiles& command, int rank, int rank_count);

}  // namespace ampsim::amp
