#pragma once

#include "cli/options.hpp"

// What each command does on rank 0. Each gives the exit status, or throws if it cannot begin.
namespace ampsim::cli {

// sql_commands.cpp
int execute(const RunCommand& run, const Options& options, pe::Dispatcher& dispatcher);
int execute(const ShellCommand& shell, const Options& options, pe::Dispatcher& dispatcher);
int execute(const pe::LoadRequest& load, const Options& options, pe::Dispatcher& dispatcher);
int execute(const ExportCommand& target, const Options& options, pe::Dispatcher& dispatcher);

// tuning_commands.cpp
int execute(const CompareCommand& compare, const Options& options, pe::Dispatcher& dispatcher);
int execute(const CaseCommand& choice, const Options& options, pe::Dispatcher& dispatcher);

}  // namespace ampsim::cli
