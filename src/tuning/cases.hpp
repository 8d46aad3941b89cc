#pragma once

#include "tuning/compare.hpp"
#include "tuning/measures.hpp"

namespace ampsim::tuning {

// Before divided by after, at the default scale under the classic profile.
struct RequiredRatio {
  const Measure* measure;
  double at_least;
};

// A folder of configs/cases. docs/cases.md describes its files.
struct Case {
  Experiment experiment;
  std::string title;
  std::string description;
  std::string source_reports;
  uint32_t amp_count = 0;
  std::string settings;  // As TOML.
  std::map<std::string, int64_t> sizes;

  std::vector<RequiredRatio> required_ratios;
  bool results_differ = false;
  std::optional<ErrorCode> before_fails_with;

  // The sizes, as the scripts' variables.
  bteq::Variables scaled_sizes(double scale) const;
  // Whether the sides failed only as the case intends.
  bool ran_as_intended(const Comparison& comparison) const;
};

std::vector<std::string> case_names();
// Fails, naming the nearest case, if there is none.
Case read_case(const std::string& name);

}  // namespace ampsim::tuning
