#pragma once

#include "bteq/script_runner.hpp"

// Running statements for a command, and printing what they gave.
namespace ampsim::cli {

struct NamedScript {
  std::string name;
  bteq::LineSource lines;
};

// The files, of which "-" is standard input, and then the texts. All are opened at once, so that a
// mistyped name stops the job before any of it has run.
std::vector<NamedScript> open_scripts(const std::vector<std::string>& files,
                                      const std::vector<std::string>& texts);

// Runs them as one BTEQ job, and gives its exit status.
int run_scripts(const std::vector<NamedScript>& scripts, pe::Session& session,
                bteq::Printer& printer, const bteq::ScriptOptions& options);

// Prints the result of a command's only statement, and gives the exit status.
int print_outcome(const StatementResult& statement, formats::OutputFormat format);

}  // namespace ampsim::cli
