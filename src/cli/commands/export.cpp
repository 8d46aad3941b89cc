#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/statements.hpp"
#include "core/readable.hpp"
#include "formats/csv_export.hpp"

namespace ampsim::cli {
namespace {

class ExportCommand : public JobCommand {
  Help help() const override {
    return {"export",
            "Writes a table as CSV",
            {{"Write a table for a spreadsheet", "ampsim export sale sale.csv --db shop"},
             {"Write a view for another program, with its text untouched",
              "ampsim export mart.daily daily.csv --verbatim --db shop"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("TABLE", "A table or view", into(table_));
    arguments.required("FILE", "Replaced if it exists", into(file_));
    arguments.flag("--verbatim",
                   "Puts no apostrophe before text that a spreadsheet would run as a formula",
                   verbatim_);
    options_.declare(arguments);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    pe::Session session = options_.open(dispatcher);
    if (table_.find(';') != std::string::npos && !table_.ends_with('"')) {
      fail(ErrorCode::Syntax, "'{}' is not the name of a table.", table_);
    }
    StatementResult statement = std::move(session.execute({"SELECT * FROM " + table_}).front());
    if (!statement.error) {
      formats::export_csv(statement.result, file_, verbatim_);
      statement.result = {};
      statement.message =
          fmt::format("Export completed. {} written to {}.",
                      readable_count(static_cast<double>(statement.activity_count), "row"), file_);
    }
    return print_outcome(statement, options_.format);
  }

  std::string table_;
  std::string file_;
  bool verbatim_ = false;
  SessionOptions options_{.makes_database = false};
};

}  // namespace

CommandPointer export_command() {
  return std::make_unique<ExportCommand>();
}

}  // namespace ampsim::cli
