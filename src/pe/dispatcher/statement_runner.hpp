#pragma once

#include <memory>

#include "core/statement_result.hpp"
#include "pe/logical/request.hpp"
#include "plans/report.hpp"

namespace ampsim {
struct Settings;
}

namespace ampsim::plans {
struct StepRecord;
}

namespace ampsim::pe {

class Dispatcher;

// What one output of a request gave.
struct Outcome {
  std::vector<Batch> rows;
  std::vector<plans::TableChange> changes;
};

// Plans and runs the requests that make up one statement, and keeps the record of their steps.
class StatementRunner {
 public:
  struct Options {
    uint32_t amp_count = 1;
    uint64_t spool_limit = UINT64_MAX;  // Counted bytes for each AMP.
    bool plan_only = false;             // For EXPLAIN: nothing runs, and outcomes are empty.
  };

  StatementRunner(Dispatcher& dispatcher, const Settings& settings, const Options& options);
  ~StatementRunner();

  // An outcome for each output. After a failure the request has left no spool and no file.
  std::vector<Outcome> run(logical::Request request);

  // Of every step so far, a failed one too. The elapsed time is the caller's to fill in.
  Figures figures() const;

  std::span<const plans::StepRecord> records() const;

  // The text of EXPLAIN, or if the steps ran, of EXPLAIN ANALYZE.
  std::vector<std::string> explain() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ampsim::pe
