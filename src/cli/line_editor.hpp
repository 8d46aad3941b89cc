#pragma once

#include "bteq/lines.hpp"

namespace ampsim::cli {

// Prompts for lines, with editing and a history that is kept in ~/.ampsim_history.
// Empty if no terminal feeds this job.
bteq::LineSource lines_of_terminal();

}  // namespace ampsim::cli
