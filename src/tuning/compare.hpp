#pragma once

#include "bteq/script_runner.hpp"

namespace ampsim::tuning {

struct Script {
  std::string name;
  std::string text;
};

struct Experiment {
  std::string name;
  Script setup;
  Script before;
  Script after;
};

// What one of the two scripts did.
struct Side {
  std::string listing;  // The script as it was read, without passwords.
  // Its statements as one: the first error, and sums but for the peak of spool and of active AMPs.
  StatementResult total;
  std::vector<std::vector<std::string>> plans;  // Of each statement that had steps.
  int exit_status = 0;
};

struct Comparison {
  std::string name;
  uint32_t amp_count = 0;
  std::string setup_listing;
  Side before;
  Side after;
  std::vector<std::string> differences;  // What is not equal, such as "the last result set".

  bool same_result() const { return differences.empty(); }
};

// Runs the set-up, then each side from the state that it left, and finally undoes all three.
// Fails if the set-up does.
Comparison compare(pe::Session& session, const Experiment& experiment,
                   const bteq::ScriptOptions& options);

}  // namespace ampsim::tuning
