#pragma once

#include "plans/step.hpp"

namespace ampsim::plans {

// RETRIEVE, JOIN, SUM, STAT FUNCTION or MERGE.
const char* step_name(const Step& step);

// What a step does, in Teradata's vocabulary, as phrases that are best kept on one line each.
std::vector<std::string> step_phrases(const Step& step);

// "a merge join", "an inclusion hash join"
std::string method_words(const Join& join);

}  // namespace ampsim::plans
