#pragma once

#include "cli/command.hpp"

namespace ampsim::cli {

// Each is defined in the file that has the command's name.
CommandPointer run_command();
CommandPointer shell_command();
CommandPointer load_command();
CommandPointer export_command();
CommandPointer compare_command();
CommandPointer case_command();
CommandPointer advise_command();
CommandPointer report_command();
CommandPointer study_command();
CommandPointer study_run_command();
CommandPointer calibrate_command();
CommandPointer check_command();
CommandPointer reconfig_command();

// In the order of --help.
inline constexpr CommandPointer (*kCommands[])() = {
    run_command,       shell_command,  load_command,     export_command, compare_command,
    case_command,      advise_command, report_command,   study_command,  study_run_command,
    calibrate_command, check_command,  reconfig_command,
};

}  // namespace ampsim::cli
