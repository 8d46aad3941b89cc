#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/statements.hpp"

namespace ampsim::cli {
namespace {

class RunCommand : public JobCommand {
  Help help() const override {
    return {
        "run",
        "Runs SQL and BTEQ scripts",
        {{"Make a database of 64 AMPs, on four ranks",
          "mpirun -np 4 ampsim run schema.sql --db shop --amps 64"},
         {"Ask it a question", "ampsim run --db shop --format csv -c 'SELECT COUNT(*) FROM sale'"},
         {"Run a job that uses ${DAY}, with a limit on spool",
          "ampsim run nightly.bteq --db shop --var DAY=2024-03-01 --set limits.spool=2GB"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.optional("FILE...", "Scripts; standard input if there is none and no -c",
                       into(files_));
    arguments.optional("-c SQL", "A script given here, run after the files", into(texts_));
    options_.declare(arguments);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    if (files_.empty() && texts_.empty()) files_ = {"-"};
    const std::vector<NamedScript> scripts = open_scripts(files_, texts_);
    pe::Session session = options_.open(dispatcher);
    bteq::Printer printer(options_.format);
    return run_scripts(scripts, session, printer, options_.scripts);
  }

  std::vector<std::string> files_;
  std::vector<std::string> texts_;
  SessionOptions options_;
};

}  // namespace

CommandPointer run_command() {
  return std::make_unique<RunCommand>();
}

}  // namespace ampsim::cli
