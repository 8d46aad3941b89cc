#include "pe/load/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/statements.hpp"

namespace ampsim::cli {
namespace {

char delimiter_named(const std::string& text) {
  if (text == "\\t" || text == "tab") return '\t';
  if (text.size() != 1) fail(ErrorCode::BadSetting, "give one ASCII character, or 'tab'");
  return text.front();
}

class LoadCommand : public JobCommand {
  Help help() const override {
    return {"load",
            "Loads delimited text, all or nothing",
            {{"Load two CSV files with headers, on four ranks",
              "mpirun -np 4 ampsim load sale january.csv february.csv --db shop"},
             {"Load a file of TPC-H's kind",
              "ampsim load orders orders.tbl --delimiter '|' --no-header --db tpch"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("TABLE", "An existing table", into(load_.table));
    arguments.required("FILE...", "Delimited text", into(load_.files));
    arguments.optional(
        "--delimiter C", "One character, or 'tab' (default: a comma)",
        [this](const std::string& text) { load_.layout.delimiter = delimiter_named(text); });
    arguments.flag("--no-header", "The first line is data", load_.layout.header, false);
    arguments.flag("--fastload",
                   "As FastLoad: duplicate rows are dropped, bad ones go to error tables",
                   load_.fastload);
    arguments.flag("--verbatim", "Keeps the padding of text, and an apostrophe before a formula",
                   load_.layout.verbatim);
    options_.declare(arguments);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    pe::Session session = options_.open(dispatcher);
    return print_outcome(pe::load_files(session, load_), options_.format);
  }

  pe::LoadRequest load_;
  SessionOptions options_;
};

}  // namespace

CommandPointer load_command() {
  return std::make_unique<LoadCommand>();
}

}  // namespace ampsim::cli
