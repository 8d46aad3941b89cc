#include "tuning/compare.hpp"

#include <algorithm>

#include "pe/session/session.hpp"
#include "tuning/same_rows.hpp"

namespace ampsim::tuning {
namespace {

struct Run {
  Side side;
  ResultSet last_result;
};

void add_figures(Figures& total, const Figures& more) {
  total.elapsed_seconds += more.elapsed_seconds;
  total.amp_cpu_seconds += more.amp_cpu_seconds;
  total.max_amp_cpu_seconds += more.max_amp_cpu_seconds;
  total.critical_path_seconds += more.critical_path_seconds;
  total.active_amps = std::max(total.active_amps, more.active_amps);
  total.io_count += more.io_count;
  total.spool_bytes = std::max(total.spool_bytes, more.spool_bytes);
  total.redistributed_rows += more.redistributed_rows;
  total.duplicated_rows += more.duplicated_rows;
}

std::string listing_of(const Script& script, const bteq::Variables& variables) {
  std::string listing;
  bteq::ScriptReader reader(bteq::lines_of_text(script.text), variables);
  while (const std::optional<bteq::Instruction> instruction = reader.next()) {
    listing += fmt::format("{}{}\n", instruction->is_command ? "." : "", instruction->text);
  }
  return listing;
}

Run run_script(pe::Session& session, const Script& script, bteq::ScriptOptions options) {
  Run run{.side = {.listing = listing_of(script, options.variables)}};
  options.observer = [&](const StatementResult& statement) {
    add_figures(run.side.total.figures, statement.figures);
    run.side.total.activity_count += statement.activity_count;
    run.side.total.query_id = statement.query_id;
    if (!run.side.total.error) run.side.total.error = statement.error;
    if (!statement.result.columns.empty()) run.last_result = statement.result;
    if (statement.figures.active_amps > 0) {
      run.side.plans.push_back(session.plan_of(statement.query_id));
    }
  };
  bteq::Printer printer(std::nullopt);
  bteq::ScriptRunner runner(session, printer, std::move(options));
  runner.run(bteq::lines_of_text(script.text), script.name);
  runner.finish();
  run.side.exit_status = runner.exit_status();
  // A script may expect a failure, such as that of dropping a table which is not there.
  if (run.side.exit_status == 0) run.side.total.error.reset();
  return run;
}

// A table that a side has dropped gives no columns.
ResultSet read_table(pe::Session& session, const std::string& table) {
  StatementResult statement = std::move(session.execute({"SELECT * FROM " + table}).front());
  if (statement.error && statement.error->code() != ErrorCode::NoSuchObject) {
    fail(statement.error->code(), "Cannot compare {}: {}", table, statement.error->what());
  }
  return std::move(statement.result);
}

}  // namespace

Comparison compare(pe::Session& session, const Experiment& experiment,
                   const bteq::ScriptOptions& options) {
  const pe::Session::Trial whole(session);
  const Side setup = run_script(session, experiment.setup, options).side;
  if (setup.exit_status > bteq::kWarning) {
    fail(setup.total.error ? setup.total.error->code() : ErrorCode::UserAbort,
         "The set-up of {} failed, so nothing was compared.", experiment.name);
  }
  const std::vector<std::string> tables = session.table_names();

  Run before;
  std::vector<ResultSet> tables_before;
  {
    const pe::Session::Trial trial(session);
    before = run_script(session, experiment.before, options);
    for (const std::string& table : tables) tables_before.push_back(read_table(session, table));
  }
  const pe::Session::Trial trial(session);
  const Run after = run_script(session, experiment.after, options);

  Comparison comparison{experiment.name, session.amp_count(), setup.listing, before.side,
                        after.side};
  if (before.side.total.error || after.side.total.error)
    comparison.differences.emplace_back("a side failed");
  if (!same_rows(before.last_result, after.last_result)) {
    comparison.differences.emplace_back("the last result set");
  }
  for (size_t table = 0; table < tables.size(); ++table) {
    if (!same_rows(tables_before[table], read_table(session, tables[table]))) {
      comparison.differences.push_back("the rows of " + tables[table]);
    }
  }
  return comparison;
}

}  // namespace ampsim::tuning
