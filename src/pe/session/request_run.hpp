#pragma once

#include <chrono>

#include "pe/log/log_entry.hpp"
#include "pe/session/session.hpp"
#include "pe/session/transaction.hpp"
#include "pe/statements/context.hpp"

namespace ampsim::pe {

// One request on its way from text to results. It is kept afterwards for the plans.
class RequestRun {
 public:
  using Work = std::function<void(StatementContext&)>;

  RequestRun(Dispatcher& dispatcher, OpenDatabase& database, SessionState& state);

  // Call one of these, once. Neither throws.
  std::vector<StatementResult> run(const RequestText& text);
  StatementResult run(const Work& work, std::string_view description);

  std::vector<std::string> plan_of(uint64_t query_id) const;
  std::span<const plans::StepRecord> steps_of(uint64_t query_id) const;

 private:
  using Clock = std::chrono::steady_clock;

  syntax::Request parse(const RequestText& text);
  void run_statement(const syntax::Statement& statement, const Scope& scope,
                     syntax::Explain explain, int macro_depth);
  void carry_out(const syntax::Statement& statement, StatementContext& context);
  void run_work(const Work& work, const Scope& scope, bool plan_only);
  void start_statement();
  void add_result();
  void write_log();
  void charge_time();
  void report_failure();

  Dispatcher& dispatcher_;
  OpenDatabase& database_;
  SessionState& state_;
  Clock::time_point charged_until_ = Clock::now();
  Transaction transaction_;

  std::vector<StatementResult> results_;  // The last is that of the statement being run.
  std::map<uint64_t, std::unique_ptr<StatementRunner>> runners_;  // By query id.
  size_t settled_results_ = 0;                                    // No failure can undo these.
  size_t statements_to_come_ = 0;
  TablePointer kept_table_;

  std::optional<LogEntry> entry_;  // Of the latest statement to start, until it is written.
  size_t logged_result_ = 0;
};

}  // namespace ampsim::pe
