#pragma once

#include "plans/step.hpp"

namespace ampsim::plans {

// What a step does, in Teradata's vocabulary, as phrases that are best kept on one line each.
std::vector<std::string> step_phrases(const Step& step);

}  // namespace ampsim::plans
