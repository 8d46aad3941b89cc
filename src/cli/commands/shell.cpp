#include <csignal>
#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/line_editor.hpp"
#include "cli/signals.hpp"
#include "cli/statements.hpp"
#include "core/cancellation.hpp"
#include "pe/dispatcher/dispatcher.hpp"

namespace ampsim::cli {
namespace {

// Ctrl-C holds until the next line has been read.
bteq::LineSource interruptible(bteq::LineSource lines) {
  interrupt_statements_on_ctrl_c();
  return [lines = std::move(lines)](std::string& line, bool in_request) {
    const bool has_line = lines(line, in_request);
    withdraw_cancellation();
    return has_line;
  };
}

class ShellCommand : public JobCommand {
  Help help() const override {
    return {"shell",
            "Runs SQL as it is typed",
            {{"Try things in a temporary database of 8 AMPs", "ampsim shell --amps 8"},
             {"Work on a database, on four ranks", "mpirun -np 4 ampsim shell --db shop"}}};
  }

  void declare(Arguments& arguments) override { options_.declare(arguments); }

  // srun passes Ctrl-C on to every rank, and only rank 0 is to act on it.
  int run() override {
    std::signal(SIGINT, SIG_IGN);
    return JobCommand::run();
  }

  int lead(pe::Dispatcher& dispatcher) override {
    pe::Session session = options_.open(dispatcher);
    const bteq::LineSource typed = lines_of_terminal();
    bteq::Printer printer(options_.format, typed != nullptr);
    if (typed) {
      printer.print_remark(fmt::format(
          "ampsim " AMPSIM_VERSION
          ". AMPs: {}, ranks: {}. End a request with ';', and leave with .QUIT or Ctrl-D.",
          session.amp_count(), dispatcher.rank_count()));
    }
    const bteq::LineSource lines = typed ? typed : bteq::lines_of_stream(std::cin);
    return run_scripts({{"", interruptible(lines)}}, session, printer, options_.scripts);
  }

  SessionOptions options_;
};

}  // namespace

CommandPointer shell_command() {
  return std::make_unique<ShellCommand>();
}

}  // namespace ampsim::cli
