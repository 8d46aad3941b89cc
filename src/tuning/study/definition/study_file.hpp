#pragma once

#include "tuning/study/study.hpp"

namespace ampsim::tuning::study {

// What the command line fixes, whatever the file sweeps.
struct Overrides {
  std::optional<uint32_t> amps;
  std::string profile;  // Empty for none.
  std::optional<std::string> config_file;
  std::vector<std::pair<std::string, std::string>> settings;
  bteq::Variables variables;
};

struct StudyFile {
  Study study;
  // These only shape the results, so they can change once the measurements have been taken.
  std::string title;
  std::string description;
  std::optional<std::string> machine_file;
};

// `name` is a file, or else a shipped study. Checks all that can be checked without running it.
StudyFile read_study_file(const std::string& name, const Overrides& overrides);

}  // namespace ampsim::tuning::study
