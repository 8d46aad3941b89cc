#pragma once

#include <chrono>

#include "pe/session/session.hpp"
#include "pe/session/transaction.hpp"
#include "pe/statements/context.hpp"

namespace ampsim::pe {

// One request on its way from text to results. It is kept afterwards for the plans.
class RequestRun {
 public:
  using Work = std::function<void(StatementContext&)>;

  RequestRun(Dispatcher& dispatcher, OpenDatabase& database, SessionState& state,
             uint64_t& last_query_id);

  // Call one of these, once. Neither throws.
  std::vector<StatementResult> run(const RequestText& text);
  StatementResult run(const Work& work);

  std::vector<std::string> plan_of(uint64_t query_id) const;

 private:
  using Clock = std::chrono::steady_clock;

  syntax::Request parse(const RequestText& text);
  void run_statement(const syntax::Statement& statement, const Scope& scope,
                     syntax::Explain explain, int macro_depth);
  void carry_out(const syntax::Statement& statement, StatementContext& context);
  void run_work(const Work& work, const Scope& scope, bool plan_only);
  void add_result();
  void charge_time();
  void report_failure();

  Dispatcher& dispatcher_;
  OpenDatabase& database_;
  SessionState& state_;
  uint64_t& last_query_id_;
  Clock::time_point charged_until_ = Clock::now();
  Transaction transaction_;

  std::vector<StatementResult> results_;  // The last is that of the statement being run.
  std::map<uint64_t, std::unique_ptr<StatementRunner>> runners_;  // By query id.
  size_t settled_results_ = 0;                                    // No failure can undo these.
  size_t statements_to_come_ = 0;
  TablePointer kept_table_;
};

}  // namespace ampsim::pe
