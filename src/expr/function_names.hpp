#pragma once

#include <string>
#include <vector>

namespace ampsim::expr {

// Every name that make_call knows, synonyms included: in upper case, sorted.
const std::vector<std::string>& function_names();

}  // namespace ampsim::expr
