#pragma once

#include "bteq/script_runner.hpp"
#include "core/settings.hpp"

namespace ampsim::tuning {

class KeptPlans;

struct Script {
  std::string name;
  std::string text;
};

// A further way of doing the same work.
struct Variant {
  std::string title;
  Script preparation;  // Runs first, and is not in the figures.
  Script script;
  std::vector<std::string> settings;  // TOML texts, applied over the session's settings.
};

struct Experiment {
  std::string name;
  Script setup;
  Script before;
  Script after;
  std::vector<Variant> variants;
  bool keeps_plans = false;  // For a page. Both sides are then logged, whatever the settings say.
};

// What one script did.
struct Side {
  std::string title;
  std::string listing;  // The script as it was read, without passwords.
  // For each statement that had steps: its EXPLAIN ANALYZE text and its completion message.
  std::vector<std::string> accounts;
  // Its statements as one: the first error, and sums but for the peak of spool and of active AMPs.
  StatementResult total;
  ResultSet last_result;
  int exit_status = 0;
  // Where its results differ from those of After, such as "the last result set".
  std::vector<std::string> differences;
  std::shared_ptr<KeptPlans> plans;  // If the experiment keeps them.
};

struct Comparison {
  std::string name;
  uint32_t amp_count = 0;
  std::string setup_listing;
  Side before;
  Side after;
  std::vector<Side> variants;

  bool same_result() const { return before.differences.empty(); }
};

// Runs the set-up, then each side from the state that it left, and finally undoes it all.
// Fails if the set-up or a preparation does.
Comparison compare(pe::Session& session, const Experiment& experiment,
                   const bteq::ScriptOptions& options);

}  // namespace ampsim::tuning
