#include "cli/commands/commands.hpp"
#include "cli/parser/command_line.hpp"
#include "cli/signals.hpp"

int main(int argument_count, char** arguments) {
  using namespace ampsim::cli;
  std::vector<CommandPointer> commands;
  for (const auto make : kCommands) commands.push_back(make());
  const auto parsed = parse_command_line(commands, argument_count, arguments);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const int status = exit_status_of([&] { return std::get<Command*>(parsed)->run(); });
  die_if_ended_by_ctrl_c();
  return status;
}
