#pragma once

#include "tuning/advise/finding.hpp"
#include "tuning/advise/trial/scratch.hpp"

namespace ampsim::tuning::advise {

// Puts one statement of a script to every rule, and every proposal to a trial. The scratch copy
// must be as that statement found it. The largest gain comes first.
std::vector<Finding> examine(Scratch& scratch, std::span<const Execution> script, size_t statement);

}  // namespace ampsim::tuning::advise
