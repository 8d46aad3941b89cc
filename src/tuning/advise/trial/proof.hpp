#pragma once

#include <map>

#include "tuning/advise/trial/scratch.hpp"

namespace ampsim::tuning::advise {

// A cure that a rule suggests. Nothing about it is believed until it has been run.
struct Proposal {
  std::string description;
  std::vector<std::string> preparation;  // Run once, and not counted.
  std::vector<std::string> statements;   // Run from now on.
  std::vector<std::string> caveats;
  // Queries that must give no row, where equal results alone could be luck.
  std::vector<std::string> counterexamples;
  // Statistics or another index would shave a little off many a healthy statement.
  bool needs_clear_gain = false;

  std::string script() const;
};

// The caveat of a proposal that is right only while the fact holds.
std::string rests_on_data(const std::string& fact);

// What some statements did and cost.
struct Outcome {
  std::vector<Execution> executions;
  std::optional<Error> error;
  Figures figures;  // Each time is the least of the runs.
  Work work;
  int runs = 0;
};

// Tries proposals in place of some statements, each time from the state in which it is called.
// This is the only judge: rules may propose anything.
class Prover {
 public:
  Prover(Scratch& scratch, std::vector<std::string> statements);

  const std::vector<std::string>& statements() const { return original_.proposal.statements; }
  // What the statements cost, or their failure.
  Outcome& before();

  struct Attempt {
    Proposal proposal;
    Outcome outcome;
    std::string objection;  // Empty if it ran and gave the same results.
  };
  // It is stopped if it takes far longer than the rival, or else than the statements.
  Attempt attempt(Proposal proposal, const Attempt* rival = nullptr);

  // How many times cheaper the attempt is than a rival, or else than the statements, and in what.
  struct Gain {
    double ratio = 1;
    std::string phrase;
  };
  // Absent unless it is worth having, and more than noise could explain.
  std::optional<Gain> gain_of(Attempt& attempt, Attempt* rival = nullptr);

 private:
  struct Results {
    std::vector<ResultSet> answers;
    std::map<std::string, ResultSet> tables;  // Those that the statements change.
  };

  Outcome run(const std::vector<std::string>& statements, double most_seconds);
  void time_again(Attempt& attempt, int runs);
  Results collect(Outcome& outcome);
  std::string difference_from_expected(const Results& results) const;

  Scratch& scratch_;
  Attempt original_;
  std::vector<std::string> changed_tables_;
  std::optional<Results> expected_;
  double original_seconds_ = 0;  // With enough spool.
};

}  // namespace ampsim::tuning::advise
