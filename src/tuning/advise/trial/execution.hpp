#pragma once

#include "core/statement_result.hpp"
#include "plans/step_record.hpp"

namespace ampsim::tuning::advise {

// One statement as it ran.
struct Execution {
  std::string sql;  // Without its semicolon. Empty if it cannot be run again by itself.
  StatementResult result;
  std::vector<plans::StepRecord> steps;

  bool failed_with(ErrorCode code) const { return result.error && result.error->code() == code; }
};

// Work in counted units, which are the same on every run: about one for each row handled.
struct Work {
  double total = 0;
  double critical = 0;  // The busiest AMP's, summed over the steps.

  Work& operator+=(const Work& more);
};

Work work_of(const plans::StepRecord& step);
Work work_of(const Execution& execution);

// It handled so few rows that nothing about it is worth changing.
bool is_trivial(const Execution& execution);

// Did a SET table drop or refuse one of its rows?
bool meets_duplicates(const Execution& execution);

// The share of the system that stood idle while each step waited for its busiest AMP, in percent.
double work_skew(const Execution& execution, uint32_t amp_count);

}  // namespace ampsim::tuning::advise
