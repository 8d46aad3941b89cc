#pragma once

#include "tuning/advise/finding.hpp"
#include "tuning/advise/rules/rule.hpp"

// The search among proposals, and among combinations of them.
namespace ampsim::tuning::advise {

// A proposal that has been proved.
struct Cure {
  Prover* prover = nullptr;
  Prover::Attempt attempt;
  Prover::Gain gain;
  std::vector<std::string> further_troubles;  // Those that other rules' proposals in it cure.

  // Its script reads names as that logon does.
  Fix fix(const pe::Logon& logon) const;
};

// The best of the proposals. A rewrite that gains nothing alone is also tried with statistics or a
// change of design. `kind` is for the progress shown.
std::optional<Cure> find_cure(Scratch& scratch, Prover& prover, std::string_view kind,
                              std::span<const Proposal> proposals);

// Adds what the rules propose for the cured statement, while that gains more. Gives the kinds of
// trouble that are still evident.
std::vector<std::string_view> improve(Scratch& scratch, Cure& cure);

}  // namespace ampsim::tuning::advise
