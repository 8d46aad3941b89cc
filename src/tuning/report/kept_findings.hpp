#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "pe/session/session.hpp"
#include "tuning/advise/advisor.hpp"

// Findings wait for a report beside the query log, under their statement or table.
namespace ampsim::tuning {

// Replaces what was kept for the statements and tables that the advice has findings on or has
// settled. Call it outside any trial.
void keep_findings(pe::Session& session, const Advice& advice);

// An array of the kept findings and of `fresh` ones, with one of each kind for a statement or
// table.
nlohmann::json findings_data(pe::Session& session, std::span<const Finding> fresh);

}  // namespace ampsim::tuning
