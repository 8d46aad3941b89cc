#include "cli/statements.hpp"

#include <iostream>

namespace ampsim::cli {

std::vector<NamedScript> open_scripts(const std::vector<std::string>& files,
                                      const std::vector<std::string>& texts) {
  std::vector<NamedScript> scripts;
  const NamedScript standard_input{"standard input", bteq::lines_of_stream(std::cin)};
  for (const std::string& file : files) {
    scripts.push_back(file == "-" ? standard_input : NamedScript{file, bteq::lines_of_file(file)});
  }
  for (const std::string& text : texts) scripts.push_back({"", bteq::lines_of_text(text)});
  return scripts;
}

int run_scripts(const std::vector<NamedScript>& scripts, pe::Session& session,
                bteq::Printer& printer, const bteq::ScriptOptions& options) {
  bteq::ScriptRunner runner(session, printer, options);
  for (const NamedScript& script : scripts) runner.run(script.lines, script.name);
  runner.finish();
  runner.log_off();
  return runner.exit_status();
}

int print_outcome(const StatementResult& statement, formats::OutputFormat format) {
  bteq::Printer(format).print({&statement, 1});
  if (statement.error) return bteq::default_severity(statement.error->code());
  return statement.warnings.empty() ? 0 : bteq::kWarning;
}

}  // namespace ampsim::cli
