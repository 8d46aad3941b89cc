#pragma once

#include "tuning/advise/rules/rule.hpp"

// Proposals that change a table's design, for the rules that share them.
namespace ampsim::tuning::advise {

// The subject with `change` made to the CREATE TABLE of its target. Absent unless that is the
// subject itself, or the statement just before it and left the table empty.
std::optional<Proposal> change_creation(const Subject& subject,
                                        const std::function<std::string(const Outline&)>& change);

// The most promising primary indexes for a table that the subject reads, or for the one it fills.
std::vector<Proposal> reindex(const Subject& subject, const pe::Table& table);
std::vector<Proposal> reindex_target(const Subject& subject);

std::string index_caveat(const pe::Table& table);

}  // namespace ampsim::tuning::advise
