#pragma once

#include <chrono>

#include "pe/session/session.hpp"
#include "tuning/advise/trial/execution.hpp"

namespace ampsim::tuning::advise {

inline constexpr double kNoLimit = 1e9;  // In seconds.

// The answer to a question that a rule asks of the data. It has no rows if the query failed.
struct Answer {
  std::vector<Type> types;
  std::vector<std::vector<Value>> rows;

  bool empty() const { return rows.empty(); }
  // Of a whole or FLOAT number. NULL gives 0.
  double number(size_t row, size_t column) const;
};

// A copy of the database that ends with this object, and the time that may be spent on it.
class Scratch {
 public:
  using Clock = std::chrono::steady_clock;

  Scratch(pe::Session& session, double budget_seconds);

  pe::Session& session() { return session_; }
  uint32_t amp_count() const { return session_.amp_count(); }

  // Has the budget cut a statement short, or kept one from starting?
  bool ran_out() const { return ran_out_; }
  // "[12 s of 300]"
  std::string progress() const;

  // A statement that outlasts the budget, or its own share of it, fails with kPastDeadline.
  std::vector<StatementResult> execute(const pe::RequestText& request,
                                       double most_seconds = kNoLimit);
  Execution run(const std::string& sql, double most_seconds = kNoLimit);
  Answer ask(const std::string& query);

  // For the rest of the enclosing trial.
  void lift_spool_limit();
  void end_transaction();
  // So that CURRENT_TIMESTAMP is the same in every run.
  void hold_clock();

 private:
  double seconds_spent() const;

  pe::Session& session_;
  pe::Session::Trial whole_;
  Clock::time_point start_ = Clock::now();
  double budget_seconds_;
  bool ran_out_ = false;
};

}  // namespace ampsim::tuning::advise
