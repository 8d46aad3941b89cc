#pragma once

#include "plans/sources.hpp"

// How EXPLAIN speaks of a pipeline's source.
namespace ampsim::plans {

std::string name_of(const Source& source);

// "3 partitions of ", to go before the name; empty if none were eliminated.
std::string partitions_read(const Source& source);

// "by way of ..."
std::vector<std::string> access_phrases(const Source& source);

}  // namespace ampsim::plans
