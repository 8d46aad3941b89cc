#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "pe/session/session.hpp"
#include "tuning/advise/finding.hpp"

// Findings wait for a report beside the query log, under their statement's text.
namespace ampsim::tuning {

// They replace the earlier findings of the same statements. Call it outside any trial.
void keep_findings(pe::Session& session, std::span<const Finding> findings);

// An array of the kept findings and of `fresh` ones, with one of each kind for a statement.
nlohmann::json findings_data(pe::Session& session, std::span<const Finding> fresh);

}  // namespace ampsim::tuning
