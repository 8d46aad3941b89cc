#pragma once

#include <span>
#include <variant>

#include "cli/command.hpp"

namespace ampsim::cli {

// The command that was named, with its arguments taken. Or an exit status, if all there was to do
// was to print help, the version or a usage error; under a launcher only the first rank prints.
// This is the only code that sees CLI11, whose header is slow to compile.
std::variant<Command*, int> parse_command_line(std::span<const CommandPointer> commands,
                                               int argument_count, char** arguments);

}  // namespace ampsim::cli
