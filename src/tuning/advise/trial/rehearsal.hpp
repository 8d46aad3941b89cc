#pragma once

#include <functional>
#include <list>

#include "tuning/advise/trial/scratch.hpp"

namespace ampsim::tuning::advise {

// Runs requests once on the scratch copy, and can then go back to the state in which each began.
// Every costly request opens a trial inside the last one, so going back is ending trials.
class Rehearsal {
 public:
  explicit Rehearsal(Scratch& scratch) : scratch_(scratch) {}
  ~Rehearsal();

  // In the history a logged request keeps the id that it had.
  std::vector<StatementResult> execute(const pe::RequestText& request, uint64_t logged_id = 0);

  // Without their rows.
  std::span<const Execution> history() const { return history_; }

  // Calls `work` in the state that a costly statement found. Ask for later statements first.
  void revisit(size_t statement, const std::function<void()>& work);

 private:
  struct Checkpoint {
    Checkpoint(pe::Session& session, size_t statement) : trial(session), statement(statement) {}

    pe::Session::Trial trial;
    size_t statement;  // The first of its request.
  };

  Scratch& scratch_;
  std::vector<Execution> history_;
  std::list<Checkpoint> checkpoints_;
};

}  // namespace ampsim::tuning::advise
