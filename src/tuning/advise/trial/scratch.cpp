#include "tuning/advise/trial/scratch.hpp"

#include "core/cancellation.hpp"
#include "core/log.hpp"
#include "pe/catalog/catalog.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/logon.hpp"

namespace ampsim::tuning::advise {

double Answer::number(size_t row, size_t column) const {
  const Value& value = rows[row][column];
  if (value.is_null()) return 0;
  return types[column].id == TypeId::Float ? value.floating()
                                           : static_cast<double>(value.integer());
}

Scratch::Scratch(pe::Session& session, double budget_seconds)
    : session_(session), whole_(session), budget_seconds_(budget_seconds) {
  session_.settings().query_log = false;
}

double Scratch::seconds_spent() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

std::string Scratch::progress() const {
  return fmt::format("[{:.0f} s of {:g}]", seconds_spent(), budget_seconds_);
}

std::vector<StatementResult> Scratch::execute(const pe::RequestText& request, double most_seconds) {
  const std::chrono::duration<double> left(
      std::min(most_seconds, budget_seconds_ - seconds_spent()));
  std::vector<StatementResult> results{{.error = Error(kPastDeadline, "The time budget ran out.")}};
  if (left.count() > 0) {
    const Deadline deadline(Clock::now() + std::chrono::duration_cast<Clock::duration>(left));
    results = session_.execute(request);
  }
  check_cancelled();
  const bool was_cut =
      !results.empty() && results.back().error && results.back().error->code() == kPastDeadline;
  if (was_cut && seconds_spent() >= budget_seconds_) ran_out_ = true;
  return results;
}

Execution Scratch::run(const std::string& sql, double most_seconds) {
  Execution execution{sql, std::move(execute({sql}, most_seconds).back())};
  const std::span<const plans::StepRecord> steps = session_.steps_of(execution.result.query_id);
  execution.steps.assign(steps.begin(), steps.end());
  if (execution.result.error) log(LogLevel::Debug, "{}\n{}", sql, execution.result.error->what());
  return execution;
}

Answer Scratch::ask(const std::string& query) {
  const pe::Session::Trial trial(session_);
  lift_spool_limit();
  const ResultSet result = run(query).result.result;
  Answer answer;
  for (const ResultColumn& column : result.columns) answer.types.push_back(column.type);
  for (const Batch& batch : result.batches) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      std::vector<Value>& values = answer.rows.emplace_back();
      for (size_t column = 0; column < batch.width(); ++column) {
        values.push_back(batch.column(column).value(row));
      }
    }
  }
  return answer;
}

void Scratch::lift_spool_limit() {
  session_.settings().spool_limit = UINT64_MAX;
  const pe::DatabasePointer user = session_.catalog().find_database(session_.logon().user);
  if (user && user->spool_limit) {
    run(fmt::format("MODIFY USER {} AS SPOOL = 1e18", pe::parser::quoted_name(user->name)));
  }
}

void Scratch::hold_clock() {
  session_.logon().held_time = session_.logon().local_time();
}

// Inside BT nothing may follow a definition, and a failed trial would undo the script's work.
void Scratch::end_transaction() {
  if (session_.mode() == SessionMode::Ansi) return;
  while (!run("ET").result.error) {
  }
}

}  // namespace ampsim::tuning::advise
