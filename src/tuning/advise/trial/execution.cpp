#include "tuning/advise/trial/execution.hpp"

#include <algorithm>

namespace ampsim::tuning::advise {
namespace {

// A block holds some hundreds of rows, which are counted besides.
constexpr double kWorkOfBlock = 100;
constexpr double kWorkOfComparison = 0.25;
constexpr uint64_t kTrivialRows = 5'000;

uint64_t rows_handled(const plans::AmpMeters& amp) {
  return amp.rows_read + amp.rows_produced + amp.rows_kept;
}

}  // namespace

Work& Work::operator+=(const Work& more) {
  total += more.total;
  critical += more.critical;
  return *this;
}

Work work_of(const plans::StepRecord& step) {
  Work work;
  for (const plans::AmpMeters& amp : step.amps) {
    const double own = static_cast<double>(rows_handled(amp)) +
                       kWorkOfBlock * static_cast<double>(amp.io_count) +
                       kWorkOfComparison * static_cast<double>(amp.duplicate_comparisons);
    work.total += own;
    work.critical = std::max(work.critical, own);
  }
  return work;
}

Work work_of(const Execution& execution) {
  Work work;
  for (const plans::StepRecord& step : execution.steps) work += work_of(step);
  return work;
}

bool is_trivial(const Execution& execution) {
  uint64_t rows = 0;
  for (const plans::StepRecord& step : execution.steps) {
    for (const plans::AmpMeters& amp : step.amps) {
      rows += rows_handled(amp) + amp.duplicate_comparisons;
    }
  }
  return rows < kTrivialRows && !execution.failed_with(ErrorCode::NoSpoolSpace);
}

// Steps on few rows are left out: a lookup, or the end of a SUM, is on one AMP by design.
bool meets_duplicates(const Execution& execution) {
  const auto drops_rows = [&](const plans::StepRecord& step) {
    return std::holds_alternative<plans::TableSink>(step.step.sink) &&
           total(step.amps, &plans::AmpMeters::rows_produced) > execution.result.activity_count;
  };
  return execution.failed_with(ErrorCode::DuplicateRow) ||
         std::ranges::any_of(execution.steps, drops_rows);
}

double work_skew(const Execution& execution, uint32_t amp_count) {
  Work work;
  for (const plans::StepRecord& step : execution.steps) {
    uint64_t most_rows = 0;
    for (const plans::AmpMeters& amp : step.amps)
      most_rows = std::max(most_rows, rows_handled(amp));
    const Work own = work_of(step);
    const bool is_small = most_rows < std::max<uint64_t>(kTrivialRows / 5, 2 * amp_count);
    work += is_small ? Work{own.total, own.total / amp_count} : own;
  }
  return work.critical == 0 ? 0 : std::max(100 - 100 * work.total / amp_count / work.critical, 0.0);
}

}  // namespace ampsim::tuning::advise
