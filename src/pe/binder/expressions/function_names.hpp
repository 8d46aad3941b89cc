#pragma once

#include <string>
#include <vector>

// The functions that the binder lowers itself, in capitals, for suggestions.
namespace ampsim::pe::binder {

std::vector<std::string> aggregate_names();
std::vector<std::string> window_function_names();

}  // namespace ampsim::pe::binder
