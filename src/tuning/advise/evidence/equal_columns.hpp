#pragma once

#include "tuning/advise/sql/conditions.hpp"
#include "tuning/advise/trial/scratch.hpp"

namespace ampsim::tuning::advise {

// Of one kind, so that they compare without a conversion. Both must come from stored tables.
bool are_alike(const Field& left, const Field& right);

// On a key with few values, the link alone could join far more rows than the statement does.
bool is_selective(Scratch& scratch, const Link& link);

// Which of the tests hold for every pair of rows that the link joins and that meets `conditions`.
// None does if there is no such pair, or if the link is not selective.
std::vector<bool> hold_when_joined(Scratch& scratch, const Link& link,
                                   std::span<const std::string> tests,
                                   std::vector<std::string> conditions = {});

// The candidates whose two columns are equal wherever the link joins two rows, though no condition
// says so.
std::vector<KeyPair> equal_when_joined(Scratch& scratch, const Link& link,
                                       std::vector<KeyPair> candidates);

}  // namespace ampsim::tuning::advise
