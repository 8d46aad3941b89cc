#include "cli/commands.hpp"
#include "cli/job.hpp"

int main(int argument_count, char** arguments) {
  using namespace ampsim;
  const auto parsed = cli::parse_options(argument_count, arguments);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& options = std::get<cli::Options>(parsed);
  return cli::run_job([&](pe::Dispatcher& dispatcher) {
    return std::visit(
        [&](const auto& command) { return cli::execute(command, options, dispatcher); },
        options.command);
  });
}
