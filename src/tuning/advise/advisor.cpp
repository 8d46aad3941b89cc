#include "tuning/advise/advisor.hpp"

#include <algorithm>
#include <map>

#include "core/cancellation.hpp"
#include "core/log.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "pe/parser/cursor.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/object_names.hpp"
#include "tuning/advise/examination.hpp"
#include "tuning/advise/index_advice.hpp"
#include "tuning/advise/logged_script.hpp"
#include "tuning/advise/sql/statement_texts.hpp"
#include "tuning/advise/trial/rehearsal.hpp"

namespace ampsim::tuning {
namespace {

using advise::Execution;
using advise::Rehearsal;
using advise::Scratch;

// A table's index is weighed unasked only if this many costly statements use the table.
constexpr size_t kLeastWorkload = 3;
constexpr uint64_t kLeastRows = 10'000;
constexpr size_t kTablesWeighed = 3;
// A statement's later runs are looked at only if they cost this much more than its first.
constexpr double kCostlierRun = 1.5;

template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(items));
}

bool is_examinable(const Execution& execution) {
  const bool ran = !execution.result.error || execution.failed_with(ErrorCode::NoSpoolSpace) ||
                   execution.failed_with(kPastDeadline);
  return ran && !execution.sql.empty() && !is_trivial(execution);
}

// Of the statements from `first` up to `end`, each text once.
std::vector<size_t> worth_examining(std::span<const Execution> history, size_t first, size_t end) {
  std::map<std::string_view, size_t> by_text;
  for (size_t index = first; index < end; ++index) {
    if (!is_examinable(history[index])) continue;
    size_t& chosen = by_text.try_emplace(history[index].sql, index).first->second;
    if (work_of(history[index]).critical > kCostlierRun * work_of(history[chosen]).critical)
      chosen = index;
  }
  std::vector<size_t> statements;
  for (const auto& entry : by_text) statements.push_back(entry.second);
  std::ranges::sort(statements, std::greater());
  return statements;
}

std::vector<Finding> examine_rehearsed(Scratch& scratch, Rehearsal& rehearsal, size_t first,
                                       size_t end) {
  const std::span<const Execution> history = rehearsal.history();
  std::vector<Finding> findings;
  for (const size_t statement : worth_examining(history, first, end)) {
    log(LogLevel::Info, "{} Examining query {}.", scratch.progress(),
        history[statement].result.query_id);
    rehearsal.revisit(statement, [&] {
      const std::vector<Finding> own = examine(scratch, history, statement);
      findings.insert(findings.begin(), own.begin(), own.end());
    });
  }
  return findings;
}

pe::TablePointer table_named(const std::string& spelling, pe::Session& session) {
  pe::parser::Cursor cursor(spelling);
  const pe::syntax::ObjectName name = cursor.expect_object_name("a table name");
  if (!cursor.at_end()) cursor.fail_expected("the end of the table's name");
  const pe::Logon& logon = session.logon();
  const pe::TablePointer table = pe::object_as<pe::Table>(
      pe::find_named(session.catalog(), name, logon.user, logon.default_database));
  if (table) return table;
  std::vector<std::string> names;
  for (const auto& entry : session.tables()) names.push_back(entry.first);
  fail(ErrorCode::NoSuchObject, "There is no table {}.{}", spelling,
       suggest_nearest(logon.default_database + "." + name.name, names));
}

void note_settled(std::span<const Execution> executions, Advice& advice) {
  for (const Execution& execution : executions) {
    if (!execution.sql.empty() && !execution.result.error)
      advice.settled_statements.push_back(execution.sql);
  }
}

Advice concluded(Advice advice, const Scratch& scratch, const Guards& guards) {
  for (const Finding& finding : advice.findings) append(advice.breaches, guards.broken_by(finding));
  advice.ran_out_of_time = scratch.ran_out();
  if (advice.ran_out_of_time) {
    advice.settled_statements.clear();
    advice.settled_tables.clear();
  }
  return advice;
}

void log_on_as(const pe::LoggedStatement& statement, pe::Session& session) {
  session.log_on(statement.user);
  session.logon().default_database = statement.default_database;
}

void examine_logged(Scratch& scratch, const pe::LoggedStatement& statement,
                    std::span<const pe::LoggedStatement> logged, const Guards& guards,
                    Advice& advice) {
  const pe::Session::Trial trial(scratch.session());
  log_on_as(statement, scratch.session());
  const advise::LoggedScript script = advise::script_around(statement, logged, scratch.session());
  Rehearsal rehearsal(scratch);
  for (const std::string& sql : script.before) rehearsal.execute({sql});
  const size_t first = rehearsal.history().size();
  rehearsal.execute({script.subject->sql}, statement.query_id);
  const size_t end = rehearsal.history().size();
  for (const std::string& sql : script.after) rehearsal.execute({sql});

  for (const Execution& execution : rehearsal.history().subspan(first, end - first)) {
    append(advice.breaches, guards.broken_by(execution, scratch.amp_count()));
    const std::optional<Error>& error = execution.result.error;
    if (error && !is_examinable(execution) && !scratch.ran_out()) {
      log(LogLevel::Warning, "Query {} cannot be run again: {}", statement.query_id, error->what());
    }
  }
  for (Finding& finding : examine_rehearsed(scratch, rehearsal, first, end)) {
    if (finding.fix && !script.caveat.empty()) {
      finding.fix->sql.insert(0, script.fix_prefix);
      finding.fix->caveats.push_back(script.caveat);
    }
    advice.findings.push_back(std::move(finding));
  }
  note_settled(rehearsal.history().subspan(first, end - first), advice);
  ++advice.statements;
}

bool is_table(const pe::LoggedObject& object, const pe::Table& table) {
  return same_name(object.database, table.database) && same_name(object.name, table.name);
}

std::vector<const pe::LoggedStatement*> users_of(const pe::Table& table,
                                                 std::span<const pe::LoggedStatement> logged) {
  std::vector<const pe::LoggedStatement*> users;
  for (const pe::LoggedStatement& statement : logged) {
    const auto is_it = [&](const pe::LoggedObject& object) { return is_table(object, table); };
    if (std::ranges::any_of(statement.objects, is_it)) users.push_back(&statement);
  }
  return users;
}

// Unqualified names are read as the table's latest user read them.
Finding weigh_logged_index(Scratch& scratch, const pe::TablePointer& table,
                           std::span<const pe::LoggedStatement> logged, bool was_asked) {
  pe::Session& session = scratch.session();
  const pe::Session::Trial trial(session);
  const std::vector<const pe::LoggedStatement*> users = users_of(*table, logged);
  if (!users.empty()) log_on_as(*users.back(), session);
  std::vector<Execution> statements;
  for (const pe::LoggedStatement* user : users) {
    for (std::string& sql :
         advise::statement_texts({user->sql}, session.catalog(), session.logon())) {
      statements.push_back({std::move(sql), {.query_id = user->query_id}});
    }
  }
  return advise_on_index(scratch, table, statements, !was_asked);
}

// The tables whose costly users take most time in all.
std::vector<pe::TablePointer> busiest_tables(pe::Session& session,
                                             std::span<const pe::LoggedStatement> logged) {
  std::multimap<double, pe::TablePointer, std::greater<>> by_time;
  for (const pe::TablePointer& table : session.catalog().tables()) {
    if (table->row_count() < kLeastRows || table->join_index) continue;
    double seconds = 0;
    size_t statements = 0;
    for (const pe::LoggedStatement* user : users_of(*table, logged)) {
      const bool is_upkeep = user->type == "Create Table" || !advise::is_query_or_change(*user);
      if (is_upkeep || user->figures.active_amps < 2) continue;
      seconds += user->figures.critical_path_seconds;
      ++statements;
    }
    if (statements >= kLeastWorkload) by_time.emplace(seconds, table);
  }
  std::vector<pe::TablePointer> tables;
  for (const auto& entry : by_time) {
    if (tables.size() < kTablesWeighed) tables.push_back(entry.second);
  }
  return tables;
}

}  // namespace

Advice advise_on_script(pe::Session& session, const ScriptJob& job, bteq::ScriptOptions scripts,
                        const AdviceOptions& options) {
  Scratch scratch(session, options.budget_seconds);
  Rehearsal rehearsal(scratch);
  bool has_failure = false;
  scripts.is_rehearsal = true;
  scripts.execute = [&](const pe::RequestText& request) {
    return scratch.ran_out() ? std::vector<StatementResult>() : rehearsal.execute(request);
  };
  scripts.observer = [&](const StatementResult& statement) {
    const std::optional<Error>& error = statement.error;
    has_failure |=
        error && error->code() != ErrorCode::NoSpoolSpace && error->code() != kPastDeadline;
  };
  log(LogLevel::Info, "{} Running the script on a scratch copy.", scratch.progress());
  const int status = job(scripts);
  check_cancelled();

  const std::span<const Execution> history = rehearsal.history();
  Advice advice{.statements = history.size(),
                .script_failed = has_failure && status > bteq::kWarning};
  for (const Execution& execution : history) {
    append(advice.breaches, options.guards.broken_by(execution, scratch.amp_count()));
  }
  if (options.table) {
    advice.findings = {advise_on_index(scratch, table_named(*options.table, session), history)};
  } else {
    advice.findings = examine_rehearsed(scratch, rehearsal, 0, history.size());
    note_settled(history, advice);
  }
  return concluded(std::move(advice), scratch, options.guards);
}

Advice advise_on_log(pe::Session& session, const AdviceOptions& options) {
  const std::vector<pe::LoggedStatement> logged = pe::read_statements(session.query_log());
  Scratch scratch(session, options.budget_seconds);
  Advice advice;
  if (options.table) {
    advice.findings = {
        weigh_logged_index(scratch, table_named(*options.table, session), logged, true)};
    return concluded(std::move(advice), scratch, options.guards);
  }
  for (const pe::LoggedStatement* statement :
       advise::worst_statements(logged, options.worst_count)) {
    if (!scratch.ran_out()) examine_logged(scratch, *statement, logged, options.guards, advice);
  }
  for (const pe::TablePointer& table : busiest_tables(session, logged)) {
    if (scratch.ran_out()) break;
    Finding finding = weigh_logged_index(scratch, table, logged, false);
    advice.settled_tables.push_back(finding.table);
    if (finding.fix) advice.findings.push_back(std::move(finding));
  }
  return concluded(std::move(advice), scratch, options.guards);
}

}  // namespace ampsim::tuning
