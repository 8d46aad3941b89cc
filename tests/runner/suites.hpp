#pragma once

#include "cli/setting_sources.hpp"
#include "pe/session/session.hpp"

// Each suite prints its failures and a summary, and gives whether it passed.
namespace ampsim::tests {

struct TestSystem {
  pe::Dispatcher& dispatcher;
  std::optional<uint32_t> amp_count;
  cli::SettingSources settings;
  bool collects_statistics = false;  // Before queries, in place of checking plans.
};

bool run_project_file(const std::string& path, const TestSystem& system);

// Passes with no wrong answer and at most 1% of the queries refused. `stride` runs every nth query.
bool run_sqlite_file(const std::string& path, const TestSystem& system, size_t stride,
                     bool show_refusals);

// Checks random queries on random tables against SQLite, and across AMP counts, profiles and
// memory limits. Prints their counted figures.
bool run_generated_queries(uint32_t first_seed, uint32_t seed_count, const TestSystem& system);

}  // namespace ampsim::tests
