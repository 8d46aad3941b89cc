#include "pe/maintenance/check.hpp"

#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/statements.hpp"

namespace ampsim::cli {
namespace {

class CheckCommand : public JobCommand {
  Help help() const override {
    return {"check",
            "Verifies every stored file against the catalog, and changes nothing",
            {{"Look for damage", "ampsim check --db shop"},
             {"Read on four ranks, and list the damaged files as CSV",
              "mpirun -np 4 ampsim check --db shop --format csv"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("--db DIR", "The database", into(folder_));
    declare_format(arguments, format_);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    const StatementResult outcome = pe::check_database(dispatcher, folder_);
    // A failed statement's rows are otherwise printed only as JSON.
    if (outcome.error && format_ == formats::OutputFormat::Csv) {
      formats::write_csv(outcome.result, std::cout);
    }
    return print_outcome(outcome, format_);
  }

  std::string folder_;
  formats::OutputFormat format_ = formats::OutputFormat::Table;
};

}  // namespace

CommandPointer check_command() {
  return std::make_unique<CheckCommand>();
}

}  // namespace ampsim::cli
