#pragma once

#include "tuning/compare.hpp"
#include "tuning/measures.hpp"

namespace ampsim::tuning {

struct RequiredRatio {
  const Measure* measure;
  double bound;
};

// Of one side, beside After.
struct SideRequirements {
  std::vector<std::string> phrases;  // In its plans or messages; see shows().
  std::vector<RequiredRatio> at_least;
  std::vector<RequiredRatio> at_most;
  std::optional<std::string> more_often;  // A phrase that its plans have more often.
  std::optional<ErrorCode> fails_with;
  bool results_differ = false;
};

// What a case must show at its default scale under the classic profile.
struct Requirements {
  SideRequirements before;
  SideRequirements after;
  std::vector<SideRequirements> variants;
};

struct Verdict {
  std::string requirement;
  bool met = false;
  bool is_timed = false;  // It rests on a clock, and so can vary from run to run.
};

std::vector<Verdict> judge(const Requirements& requirements, const Comparison& comparison);

// Whether Before and After failed, if at all, only as the case intends.
bool ran_as_intended(const Requirements& requirements, const Comparison& comparison);

}  // namespace ampsim::tuning
