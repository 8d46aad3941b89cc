#pragma once

#include "tuning/requirements.hpp"

namespace ampsim::tuning {

// A folder of configs/cases. docs/cases.md describes its files.
struct Case {
  Experiment experiment;
  std::string title;
  std::string trouble;
  std::string symptom;
  std::string cure;
  std::string source_reports;
  uint32_t amp_count = 0;
  bteq::Variables variables;  // Its sizes at the chosen scale, and today's date.
  std::string settings;       // As TOML.
  Requirements requirements;
};

std::vector<std::string> case_names();
// Fails, naming the nearest case, if there is none.
Case read_case(const std::string& name, double scale = 1);

}  // namespace ampsim::tuning
