#include "pe/session/request_run.hpp"

#include "core/cancellation.hpp"
#include "core/overloaded.hpp"
#include "pe/changes/changes.hpp"
#include "pe/parser/statements/request.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/parameters.hpp"
#include "pe/statements/space.hpp"
#include "pe/statements/statements.hpp"
#include "plans/step_record.hpp"

namespace ampsim::pe {
namespace {

constexpr int kMaxMacroDepth = 16;

}  // namespace

RequestRun::RequestRun(Dispatcher& dispatcher, OpenDatabase& database, SessionState& state)
    : dispatcher_(dispatcher), database_(database), state_(state), transaction_(database, state) {}

std::vector<StatementResult> RequestRun::run(const RequestText& text) {
  try {
    const syntax::Request request = parse(text);
    statements_to_come_ = request.statements.size();
    Scope scope;
    size_t start = 0;
    for (const syntax::Statement& statement : request.statements) {
      const size_t end = --statements_to_come_ == 0 ? text.sql.size() : statement.text_end;
      start_statement();
      entry_->kind = kind_of(statement.body);
      entry_->text = loggable_text(text.sql.substr(start, end - start), entry_->kind);
      start = end;
      if (scope.parameters.empty()) {
        scope = using_scope(request.parameters, text.values, state_.is_ansi());
      }
      run_statement(statement, scope, statement.explain, 0);
    }
    transaction_.finish_request();
    charge_time();
  } catch (...) {
    report_failure();
  }
  write_log();
  return std::move(results_);
}

StatementResult RequestRun::run(const Work& work, std::string_view description) {
  try {
    const bool stands_alone = state_.is_ansi() && !database_.has_uncommitted_changes();
    start_statement();
    entry_->kind = kLoad;
    entry_->text = loggable_text(description, kLoad);
    run_work(work, {}, false);
    if (stands_alone) transaction_.commit();
    transaction_.finish_request();
    charge_time();
  } catch (...) {
    report_failure();
  }
  write_log();
  return std::move(results_.back());
}

std::vector<std::string> RequestRun::plan_of(uint64_t query_id) const {
  const auto runner = runners_.find(query_id);
  return runner == runners_.end() ? std::vector<std::string>() : runner->second->explain();
}

std::span<const plans::StepRecord> RequestRun::steps_of(uint64_t query_id) const {
  const auto runner = runners_.find(query_id);
  return runner == runners_.end() ? std::span<const plans::StepRecord>()
                                  : runner->second->records();
}

syntax::Request RequestRun::parse(const RequestText& text) {
  const std::string sql = parser::with_valid_comments(text.sql);
  parser::Cursor cursor(sql, text.first_line);
  try {
    return parser::parse_request(cursor);
  } catch (...) {
    const size_t reached = parser::count_statements(text.sql, cursor.position());
    while (results_.size() + 1 < reached) add_result();
    start_statement();
    entry_->text = loggable_text(text.sql, kUnparsed);
    statements_to_come_ = parser::count_statements(text.sql) - reached;
    throw;
  }
}

// The statement's result has been added. A macro takes it for its first statement.
void RequestRun::run_statement(const syntax::Statement& statement, const Scope& scope,
                               syntax::Explain explain, int macro_depth) {
  const bool plan_only = explain == syntax::Explain::Plan;
  if (const auto* execute = std::get_if<syntax::ExecuteMacro>(&statement.body)) {
    if (macro_depth == kMaxMacroDepth) {
      fail(ErrorCode::LimitExceeded, "Macros call each other more than {} deep.", kMaxMacroDepth);
    }
    if (results_.size() > parser::kMaxStatements) {
      fail(ErrorCode::LimitExceeded, "A request can run at most {} statements through its macros.",
           parser::kMaxStatements);
    }
    MacroCall call;
    run_work([&](StatementContext& context) { call = prepare_call(*execute, context); }, scope,
             plan_only);
    const std::string text = entry_->text;
    for (const syntax::Statement& inner : call.statements) {
      if (&inner != call.statements.data()) start_statement();
      entry_->text = text;
      run_statement(inner, call.scope, explain == syntax::Explain::No ? inner.explain : explain,
                    macro_depth + 1);
    }
    return;
  }

  entry_->kind = plan_only ? kExplain : kind_of(statement.body);
  transaction_.admit(statement.body, plan_only);
  results_.back().warnings = statement.warnings;
  const auto work = [&](StatementContext& context) { carry_out(statement, context); };
  if (plan_only) {
    const OpenDatabase::Savepoint savepoint = database_.savepoint();
    const Logon logon = state_.logon;
    run_work(work, scope, true);
    database_.roll_back_to(savepoint);
    state_.logon = logon;
  } else {
    run_work(work, scope, false);
  }
  if (explain != syntax::Explain::No) {
    answer_with_lines("Explanation", plan_of(results_.back().query_id), results_.back());
  }
  charge_time();
}

void RequestRun::carry_out(const syntax::Statement& statement, StatementContext& context) {
  const auto control = [&](const syntax::TransactionControl& control) {
    if (control.action == syntax::TransactionControl::Action::RollBack &&
        !must_roll_back(control, context)) {
      context.result.message = "No ABORT: its condition does not hold.";
    } else if (!context.plan_only) {
      context.result.message = transaction_.control(control);
      if (transaction_.is_settled()) settled_results_ = results_.size();
    }
  };
  std::visit(Overloaded{control, [](const syntax::ExecuteMacro&) {},
                        [&](const syntax::ChangeStatement& change) { run_change(change, context); },
                        [&](const auto& other) { pe::run(other, context); }},
             statement.body);
}

void RequestRun::run_work(const Work& work, const Scope& scope, bool plan_only) {
  StatementResult& result = results_.back();
  const uint32_t amp_count = database_.amp_count();
  const auto limit = spool_limit(database_.catalog(), state_.logon, state_.settings);
  const StatementRunner::Options options{.amp_count = amp_count,
                                         .spool_limit = limit ? *limit / amp_count : UINT64_MAX,
                                         .plan_only = plan_only};
  std::unique_ptr<StatementRunner>& runner = runners_[result.query_id];
  runner = std::make_unique<StatementRunner>(dispatcher_, state_.settings, options);
  StatementContext context(database_, state_.logon, state_.settings, *runner, result, scope,
                           plan_only);
  const auto take_notes = [&] {
    result.figures = runner->figures();
    entry_->logon = state_.logon;
    entry_->objects.insert(entry_->objects.end(), context.named_objects().begin(),
                           context.named_objects().end());
    entry_->parser_seconds = std::chrono::duration<double>(Clock::now() - charged_until_).count();
    for (const plans::StepRecord& step : runner->records())
      entry_->parser_seconds -= step.wall_seconds;
  };
  try {
    check_cancelled();
    work(context);
  } catch (...) {
    take_notes();
    kept_table_ = context.kept_table();
    throw;
  }
  take_notes();
}

// The statement before it is logged now, so that this one can see it there.
void RequestRun::start_statement() {
  write_log();
  add_result();
  const auto waited =
      std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - charged_until_);
  entry_ = {.kind = kUnparsed,
            .logon = state_.logon,
            .amp_count = database_.amp_count(),
            .start_time = state_.logon.local_time() - waited.count()};
  logged_result_ = results_.size() - 1;
}

void RequestRun::write_log() {
  if (!entry_ || !state_.settings.query_log) return;
  const StatementResult& result = results_[logged_result_];
  database_.query_log().append(*entry_, result, steps_of(result.query_id));
  entry_.reset();
}

void RequestRun::add_result() {
  results_.emplace_back().query_id = database_.query_log().next_query_id();
}

// So parsing counts towards the first statement, and the commit towards the last.
void RequestRun::charge_time() {
  if (results_.empty()) return;
  const Clock::time_point now = Clock::now();
  results_.back().figures.elapsed_seconds +=
      std::chrono::duration<double>(now - charged_until_).count();
  charged_until_ = now;
}

void RequestRun::report_failure() {
  Error error = current_error();
  try {
    if (transaction_.fail_request(kept_table_)) {
      error = {error.code(), fmt::format("{}\nThe transaction was rolled back.", error.what())};
    }
  } catch (...) {
    error = current_error();
  }
  if (results_.empty()) add_result();
  charge_time();
  const size_t failed = results_.size() - 1;
  for (; statements_to_come_ > 0; --statements_to_come_) add_result();
  if (settled_results_ < failed) {
    database_.query_log().mark_undone(results_[settled_results_].query_id, error);
  }
  for (size_t index = std::min(settled_results_, failed); index < results_.size(); ++index) {
    StatementResult& result = results_[index];
    result = {.query_id = result.query_id, .error = error, .figures = result.figures};
    if (index == failed) continue;
    result.error = {error.code(), fmt::format("Statement {} of the request failed: {}", failed + 1,
                                              error.what())};
  }
}

}  // namespace ampsim::pe
