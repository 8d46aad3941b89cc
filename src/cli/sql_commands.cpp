#include <iostream>

#include "cli/commands.hpp"
#include "cli/line_editor.hpp"
#include "core/readable.hpp"
#include "formats/csv_export.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "pe/load/load.hpp"

namespace ampsim::cli {
namespace {

struct NamedScript {
  std::string name;
  bteq::LineSource lines;
};

// All are opened first, so that a mistyped name stops the job before any of it has run.
std::vector<NamedScript> open_scripts(const RunCommand& run) {
  std::vector<NamedScript> scripts;
  const NamedScript standard_input{"standard input", bteq::lines_of_stream(std::cin)};
  for (const std::string& file : run.files) {
    scripts.push_back(file == "-" ? standard_input : NamedScript{file, bteq::lines_of_file(file)});
  }
  for (const std::string& text : run.texts) scripts.push_back({"", bteq::lines_of_text(text)});
  if (scripts.empty()) scripts.push_back(standard_input);
  return scripts;
}

int run_scripts(const std::vector<NamedScript>& scripts, pe::Session& session,
                bteq::Printer& printer, const Options& options) {
  bteq::ScriptRunner runner(session, printer, options.scripts);
  for (const NamedScript& script : scripts) runner.run(script.lines, script.name);
  runner.finish();
  runner.log_off();
  return runner.exit_status();
}

int report(const StatementResult& statement, const Options& options) {
  bteq::Printer(options.format).print({&statement, 1});
  if (statement.error) return bteq::default_severity(statement.error->code());
  return statement.warnings.empty() ? 0 : bteq::kWarning;
}

}  // namespace

int execute(const RunCommand& run, const Options& options, pe::Dispatcher& dispatcher) {
  const std::vector<NamedScript> scripts = open_scripts(run);
  pe::Session session(dispatcher, options.database, options.settings.resolve());
  bteq::Printer printer(options.format);
  return run_scripts(scripts, session, printer, options);
}

int execute(const ShellCommand&, const Options& options, pe::Dispatcher& dispatcher) {
  pe::Session session(dispatcher, options.database, options.settings.resolve());
  const bteq::LineSource typed = lines_of_terminal();
  bteq::Printer printer(options.format, typed != nullptr);
  if (typed) {
    printer.print_remark(fmt::format(
        "ampsim " AMPSIM_VERSION
        ". AMPs: {}, ranks: {}. End a request with ';', and leave with .QUIT or Ctrl-D.",
        session.amp_count(), dispatcher.rank_count()));
  }
  return run_scripts({{"", typed ? typed : bteq::lines_of_stream(std::cin)}}, session, printer,
                     options);
}

int execute(const pe::LoadRequest& load, const Options& options, pe::Dispatcher& dispatcher) {
  pe::Session session(dispatcher, options.database, options.settings.resolve());
  return report(pe::load_files(session, load), options);
}

int execute(const ExportCommand& target, const Options& options, pe::Dispatcher& dispatcher) {
  pe::Session session(dispatcher, options.database, options.settings.resolve());
  if (target.table.find(';') != std::string::npos && !target.table.ends_with('"')) {
    fail(ErrorCode::Syntax, "'{}' is not the name of a table.", target.table);
  }
  StatementResult statement = std::move(session.execute({"SELECT * FROM " + target.table}).front());
  if (!statement.error) {
    formats::export_csv(statement.result, target.file, target.verbatim);
    statement.result = {};
    statement.message = fmt::format(
        "Export completed. {} written to {}.",
        readable_count(static_cast<double>(statement.activity_count), "row"), target.file);
  }
  return report(statement, options);
}

}  // namespace ampsim::cli
