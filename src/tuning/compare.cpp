#include "tuning/compare.hpp"

#include <algorithm>
#include <utility>

#include "core/cancellation.hpp"
#include "pe/session/session.hpp"
#include "tuning/measures.hpp"
#include "tuning/report/kept_plans.hpp"
#include "tuning/same_rows.hpp"

namespace ampsim::tuning {
namespace {

std::string listing_of(const Script& script, const bteq::Variables& variables) {
  std::string listing;
  bteq::ScriptReader reader(bteq::lines_of_text(script.text), variables);
  while (const std::optional<bteq::Instruction> instruction = reader.next()) {
    listing += fmt::format("{}{}\n", instruction->is_command ? "." : "", instruction->text);
  }
  return listing;
}

std::string account_of(const StatementResult& statement, const pe::Session& session) {
  std::string account;
  for (const std::string& line : session.plan_of(statement.query_id)) account += line + "\n";
  return statement.error ? account : account + "*** " + statement.message;
}

// A side, and the rows that it left in those of the set-up's tables that it changed.
struct Run {
  Side side;
  std::map<std::string, ResultSet> changed_tables;
};

// The state that the set-up leaves, from which any number of scripts can start.
class Laboratory {
 public:
  Laboratory(pe::Session& session, const Experiment& experiment, const bteq::ScriptOptions& options)
      : session_(session),
        options_(options),
        keeps_plans_(experiment.keeps_plans),
        whole_(session),
        setup_listing_(prepare(experiment.setup)),
        tables_(session.tables()) {}

  const std::string& setup_listing() const { return setup_listing_; }
  Run run(const Variant& variant);
  std::vector<std::string> differences(const Run& left, const Run& right);

 private:
  Side run_script(const Script& script, std::shared_ptr<KeptPlans> plans = nullptr);
  std::string prepare(const Script& script);
  ResultSet read_table(const std::string& table);

  pe::Session& session_;
  const bteq::ScriptOptions& options_;
  bool keeps_plans_;
  pe::Session::Trial whole_;
  std::string setup_listing_;
  std::map<std::string, std::shared_ptr<const pe::Table>> tables_;
};

Side Laboratory::run_script(const Script& script, std::shared_ptr<KeptPlans> plans) {
  Side side{.listing = listing_of(script, options_.variables), .plans = std::move(plans)};
  bteq::ScriptOptions options = options_;
  options.observer = [&](const StatementResult& statement) {
    add_figures(side.total.figures, statement.figures);
    side.total.activity_count += statement.activity_count;
    side.total.query_id = statement.query_id;
    if (!side.total.error) side.total.error = statement.error;
    if (!statement.result.columns.empty()) side.last_result = statement.result;
    if (statement.figures.active_amps > 0) side.accounts.push_back(account_of(statement, session_));
    if (side.plans) side.plans->add(session_.query_log(), statement.query_id);
  };
  bteq::Printer printer(std::nullopt);
  bteq::ScriptRunner runner(session_, printer, std::move(options));
  runner.run(bteq::lines_of_text(script.text), script.name);
  runner.finish();
  check_cancelled();
  side.exit_status = runner.exit_status();
  // A script may expect a failure, such as that of dropping a table which is not there.
  if (side.exit_status == 0) side.total.error.reset();
  return side;
}

// Gives the script's listing.
std::string Laboratory::prepare(const Script& script) {
  const Side side = run_script(script);
  if (side.exit_status > bteq::kWarning) {
    fail(side.total.error ? side.total.error->code() : ErrorCode::UserAbort,
         "{} failed, so nothing was compared.", script.name);
  }
  return side.listing;
}

Run Laboratory::run(const Variant& variant) {
  const pe::Session::Trial trial(session_);
  for (const std::string& toml : variant.settings)
    session_.settings().apply_toml(toml, variant.title);
  const std::string preparation = prepare(variant.preparation);
  if (keeps_plans_) {
    session_.settings().query_log = true;
    session_.query_log().set_rule({});
  }
  Run run{run_script(variant.script, keeps_plans_ ? std::make_shared<KeptPlans>() : nullptr)};
  run.side.title = variant.title;
  run.side.listing.insert(0, preparation);

  auto tables_now = session_.tables();
  for (const auto& [name, table] : tables_) {
    if (tables_now[name] != table) run.changed_tables[name] = read_table(name);
  }
  return run;
}

// A table that has been dropped gives no columns.
ResultSet Laboratory::read_table(const std::string& table) {
  const uint64_t spool_limit = std::exchange(session_.settings().spool_limit, UINT64_MAX);
  StatementResult statement = std::move(session_.execute({"SELECT * FROM " + table}).front());
  session_.settings().spool_limit = spool_limit;
  if (statement.error && statement.error->code() != ErrorCode::NoSuchObject) {
    fail(statement.error->code(), "Cannot compare {}: {}", table, statement.error->what());
  }
  return std::move(statement.result);
}

std::vector<std::string> Laboratory::differences(const Run& left, const Run& right) {
  if (left.side.total.error || right.side.total.error) return {"a side failed"};
  std::vector<std::string> found;
  if (!same_rows(left.side.last_result, right.side.last_result)) {
    found.emplace_back("the last result set");
  }
  for (const auto& entry : tables_) {
    const std::string& name = entry.first;
    if (!left.changed_tables.contains(name) && !right.changed_tables.contains(name)) continue;
    const auto rows_after = [&](const Run& run) {
      return run.changed_tables.contains(name) ? run.changed_tables.at(name) : read_table(name);
    };
    if (!same_rows(rows_after(left), rows_after(right))) found.push_back("the rows of " + name);
  }
  return found;
}

}  // namespace

Comparison compare(pe::Session& session, const Experiment& experiment,
                   const bteq::ScriptOptions& options) {
  Laboratory laboratory(session, experiment, options);
  const Run before = laboratory.run({.title = "Before", .script = experiment.before});
  const Run after = laboratory.run({.title = "After", .script = experiment.after});
  const auto beside_after = [&](const Run& run) {
    Side side = run.side;
    side.differences = laboratory.differences(run, after);
    return side;
  };
  Comparison comparison{experiment.name, session.amp_count(), laboratory.setup_listing(),
                        beside_after(before), after.side};
  for (const Variant& variant : experiment.variants) {
    comparison.variants.push_back(beside_after(laboratory.run(variant)));
  }
  return comparison;
}

}  // namespace ampsim::tuning
