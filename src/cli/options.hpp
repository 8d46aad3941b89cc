#pragma once

#include <variant>

#include "bteq/script_runner.hpp"
#include "cli/setting_sources.hpp"
#include "pe/load/load_request.hpp"
#include "pe/session/session.hpp"

namespace ampsim::cli {

struct RunCommand {
  std::vector<std::string> files;  // "-" is standard input.
  std::vector<std::string> texts;  // Of -c, which follow the files.
};

struct ShellCommand {};

struct ExportCommand {
  std::string table;
  std::string file;
  bool verbatim = false;
};

struct CompareCommand {
  std::string before;
  std::string after;
  std::optional<std::string> setup;
};

struct CaseCommand {
  std::string name;  // Or "list" or "all".
  double scale = 1;
};

struct Options {
  std::variant<RunCommand, ShellCommand, pe::LoadRequest, ExportCommand, CompareCommand,
               CaseCommand>
      command;
  pe::DatabaseOptions database;
  SettingSources settings;
  bteq::ScriptOptions scripts;
  formats::OutputFormat format = formats::OutputFormat::Table;
};

// An exit status, if all there was to do was to print help, the version or a usage error.
// It needs no MPI, and under a launcher only the first rank prints.
std::variant<Options, int> parse_options(int argument_count, char** arguments);

}  // namespace ampsim::cli
