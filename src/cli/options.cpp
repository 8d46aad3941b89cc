#include "cli/options.hpp"

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "bteq/words.hpp"
#include "core/nearest_name.hpp"

namespace ampsim::cli {
namespace {

using formats::OutputFormat;

constexpr int kMaxAmps = 4096;

bool is_later_rank() {
  for (const char* variable : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (const char* rank = std::getenv(variable)) return std::string_view(rank) != "0";
  }
  return false;
}

std::pair<std::string, std::string> split_assignment(const char* option, const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == text.npos) {
    throw CLI::ValidationError(option, fmt::format("'{}' is not of the form NAME=VALUE", text));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

char parse_delimiter(const std::string& text) {
  if (text == "\\t" || text == "tab") return '\t';
  if (text.size() == 1) return text.front();
  throw CLI::ValidationError("--delimiter", "give one ASCII character, or 'tab'");
}

// An option that takes one value each time it is given, so that a file name can follow it.
CLI::Option* add_value(CLI::App& command, const std::string& name, const std::string& value_name,
                       const std::string& help, const std::function<void(std::string)>& take) {
  return command.add_option(name)
      ->description(help)
      ->type_name(value_name)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each(take);
}

void add_common_options(CLI::App& command, Options& options) {
  command
      .add_option("--db", options.database.folder,
                  "The database, made if absent (default: a temporary one)")
      ->type_name("DIR");
  command
      .add_option("--amps", options.database.amp_count,
                  "AMPs of a new database (default: one for each rank)")
      ->type_name("N")
      ->check(CLI::Range(1, kMaxAmps).description(""));
  command.add_option("--profile", options.settings.profile, "The optimizer's generation")
      ->type_name("classic|modern");
  command.add_option("--config", options.settings.config_file, "Settings from a file")
      ->type_name("FILE.toml");
  add_value(command, "--set", "KEY=VALUE", "A setting; wins over --config", [&](const auto& text) {
    options.settings.assignments.push_back(split_assignment("--set", text));
  });
  add_value(command, "--var", "NAME=VALUE", "Fills ${NAME} and $NAME in scripts",
            [&](const auto& text) {
              auto [name, value] = split_assignment("--var", text);
              if (bteq::leading_word(name) != name) {
                throw CLI::ValidationError("a name has only letters, digits and underscores");
              }
              options.scripts.variables[name] = std::move(value);
            });
  add_value(command, "--format", "table|csv|jsonl", "Of results", [&](const auto& text) {
    if (text != "table" && text != "csv" && text != "jsonl") {
      throw CLI::ValidationError(fmt::format("'{}' is none of table, csv and jsonl", text));
    }
    options.format = text == "table" ? OutputFormat::Table
                     : text == "csv" ? OutputFormat::Csv
                                     : OutputFormat::JsonLines;
  });
  command.add_flag("--allow-os", options.scripts.allow_os, "Lets .OS run shell commands");
}

void describe(CLI::App& command, RunCommand& run) {
  command.add_option("FILE", run.files, "Scripts; standard input if there is none and no -c");
  add_value(command, "-c", "SQL", "A script given here, run after the files",
            [&](const auto& text) { run.texts.push_back(text); });
}

void describe(CLI::App&, ShellCommand&) {}

void describe(CLI::App& command, pe::LoadRequest& load) {
  command.add_option("TABLE", load.table, "An existing table")->required();
  command.add_option("FILE", load.files, "Delimited text")->required();
  add_value(command, "--delimiter", "C", "One character, or 'tab' (default: a comma)",
            [&](const auto& text) { load.layout.delimiter = parse_delimiter(text); });
  command.add_flag_callback(
      "--no-header", [&] { load.layout.header = false; }, "The first line is data");
  command.add_flag("--fastload", load.fastload,
                   "As FastLoad: duplicate rows are dropped, bad ones go to error tables");
  command.add_flag("--verbatim", load.layout.verbatim,
                   "Keeps the padding of text, and an apostrophe before a formula");
}

void describe(CLI::App& command, ExportCommand& target) {
  command.add_option("TABLE", target.table, "A table or view")->required();
  command.add_option("FILE", target.file, "Replaced if it exists")->required();
  command.add_flag("--verbatim", target.verbatim,
                   "Puts no apostrophe before text that a spreadsheet would run as a formula");
}

void describe(CLI::App& command, CompareCommand& compare) {
  command.add_option("BEFORE", compare.before, "A script")->required();
  command.add_option("AFTER", compare.after, "Its rewrite")->required();
  command.add_option("--setup", compare.setup, "A script that makes the starting state")
      ->type_name("FILE");
}

void describe(CLI::App& command, CaseCommand& choice) {
  command.add_option("NAME", choice.name, "A case, 'all' or 'list'")->required();
  command.add_option("--scale", choice.scale, "Multiplies the sizes of the tables")
      ->type_name("X")
      ->check(CLI::PositiveNumber.description(""));
}

template <class Command>
void add_command(CLI::App& program, Options& options, const char* name, const char* summary) {
  CLI::App& command = *program.add_subcommand(name, summary);
  const auto arguments = std::make_shared<Command>();
  describe(command, *arguments);
  add_common_options(command, options);
  command.callback([&options, arguments] { options.command = *arguments; });
}

std::string describe_misuse(const CLI::App* program, const CLI::Error& error) {
  std::string problem = error.what();
  if (program->get_subcommands().empty() && program->remaining_size() > 0) {
    std::vector<std::string> names;
    for (const CLI::App* command : program->get_subcommands({}))
      names.push_back(command->get_name());
    const std::string word = program->remaining().front();
    problem = word.starts_with('-')
                  ? "Options go after the command."
                  : fmt::format("There is no command '{}'.{}", word, suggest_nearest(word, names));
  }
  return fmt::format("ampsim: {}\nRun with --help for the commands and options.\n", problem);
}

}  // namespace

std::variant<Options, int> parse_options(int argument_count, char** arguments) {
  CLI::App program("A parallel SQL engine and cluster simulator that works the way Teradata does.",
                   "ampsim");
  program.footer(
      "'mpirun -np 4 ampsim ...' runs on four ranks. 'ampsim COMMAND --help' lists options.");
  program.set_version_flag("--version", "ampsim " AMPSIM_VERSION);
  program.failure_message(describe_misuse);
  program.require_subcommand(1);

  Options options;
  add_command<RunCommand>(program, options, "run", "Runs SQL and BTEQ scripts");
  add_command<ShellCommand>(program, options, "shell", "Runs SQL as it is typed");
  add_command<pe::LoadRequest>(program, options, "load", "Loads delimited text, all or nothing");
  add_command<ExportCommand>(program, options, "export", "Writes a table as CSV");
  add_command<CompareCommand>(program, options, "compare",
                              "Runs two scripts from the same state and compares them");
  add_command<CaseCommand>(program, options, "case", "Shows a tuning case, before and after");
  try {
    program.parse(argument_count, arguments);
  } catch (const CLI::ParseError& error) {
    // A failing status from another rank would make the launcher end rank 0 before it has printed.
    return is_later_rank() || program.exit(error) == 0 ? 0 : bteq::kUserError;
  }
  return options;
}

}  // namespace ampsim::cli
