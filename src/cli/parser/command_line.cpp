#include "cli/parser/command_line.hpp"

#include <CLI/CLI.hpp>

#include "bteq/status.hpp"
#include "bynet/launch.hpp"
#include "core/error.hpp"
#include "core/nearest_name.hpp"

namespace ampsim::cli {
namespace {

void add_argument(CLI::App& command, const Arguments::Argument& argument) {
  const std::string& spelling = argument.spelling;
  const size_t name_end = std::min(spelling.find(' '), spelling.find("..."));
  const std::string name = spelling.substr(0, name_end);
  const auto take_all = [name, take = argument.take](const CLI::results_t& texts) {
    try {
      for (const std::string& text : texts) take(text);
    } catch (const Error& error) {
      throw CLI::ValidationError(name, error.what());
    }
    return true;
  };
  if (name.starts_with('-') && name == spelling) {
    command.add_flag_callback(
        name, [take_all] { take_all({""}); }, argument.help);
    return;
  }
  CLI::Option& option = *command.add_option(name, CLI::callback_t(take_all), argument.help);
  option.required(argument.is_required);
  if (name.starts_with('-')) {
    option.type_name(spelling.substr(name_end + 1))->take_all();
  } else if (name != spelling) {
    option.expected(-1)->take_all();
  }
}

std::string describe_examples(const std::vector<Example>& examples) {
  std::string text = "Examples:";
  for (const Example& example : examples) {
    text += fmt::format("\n  # {}\n  {}\n", example.purpose, example.command_line);
  }
  text.pop_back();
  return text;
}

void add_command(CLI::App& program, Command& command, Command*& chosen) {
  const Help help = command.help();
  CLI::App& parser = *program.add_subcommand(help.name, help.summary);
  parser.footer(describe_examples(help.examples));
  parser.set_version_flag("--version", program.version());
  if (help.is_hidden) parser.group("");
  Arguments arguments;
  command.declare(arguments);
  for (const Arguments::Argument& argument : arguments.all()) add_argument(parser, argument);
  parser.callback([&] { chosen = &command; });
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

std::variant<Command*, int> parse_command_line(std::span<const CommandPointer> commands,
                                               int argument_count, char** arguments) {
  CLI::App program("A parallel SQL engine and cluster simulator that works the way Teradata does.",
                   "ampsim");
  program.footer(describe_examples({
      {"See a skewed join and its fix, on four ranks", "mpirun -np 4 ampsim case skewed-spool"},
      {"Run a script on one rank, and keep the database", "ampsim run schema.sql --db shop"},
      {"List a command's options and examples", "ampsim load --help"},
  }));
  program.set_version_flag("--version", "ampsim " AMPSIM_VERSION);
  program.failure_message(describe_misuse);
  program.require_subcommand(1);

  Command* chosen = nullptr;
  for (const CommandPointer& command : commands) add_command(program, *command, chosen);
  try {
    program.parse(argument_count, arguments);
  } catch (const CLI::ParseError& error) {
    // A failing status from another rank would make the launcher end rank 0 before it has printed.
    return bynet::is_later_rank() || program.exit(error) == 0 ? 0 : bteq::kUserError;
  }
  return chosen;
}

}  // namespace ampsim::cli
