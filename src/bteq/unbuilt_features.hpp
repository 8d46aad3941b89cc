#pragma once

#include <string_view>

// What Teradata's client tools have and ampsim does not.
namespace ampsim::bteq {

// For a command or a request that only MultiLoad, TPump, FastExport or TPT knows: why the script
// is refused and what to do instead. Otherwise empty.
std::string_view foreign_tool_refusal(std::string_view text, bool is_command);

// Options of connections, buffers and paper, which change nothing that a script can observe here.
bool is_idle_option(std::string_view name);
// Options that would lay a report out differently.
bool is_layout_option(std::string_view name);

[[noreturn]] void refuse_command(std::string_view name);

}  // namespace ampsim::bteq
