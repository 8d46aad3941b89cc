#pragma once

#include <string>

namespace ampsim {

std::string host_name();

// The message, ending in this host's name unless it already ends in some host's.
std::string with_host(std::string message);

}  // namespace ampsim
