#pragma once

#include <string_view>

#include "plans/command.hpp"

// Native Boost archives: for the ranks of one job, never for disk.
namespace ampsim::plans {

std::string serialize(const Command& command);
std::string serialize(const Report& report);
Command deserialize_command(std::string_view bytes);
Report deserialize_report(std::string_view bytes);

}  // namespace ampsim::plans
