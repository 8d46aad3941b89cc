#pragma once

#include <filesystem>

#include "tuning/study/definition/toml_section.hpp"
#include "tuning/study/study.hpp"

namespace ampsim::tuning::study {

// Fills in the study's case, set-up and scripts from the keys `workload`, `case`, `setup`,
// `scripts` and `only`. Paths start at `folder`.
void read_subject(const TomlSection& file, const std::filesystem::path& folder, Study& study);

// Would the variable's value change any of the study's scripts?
bool names_variable(const Study& study, const std::string& name);

// Fails if a script names a variable that has no value, or if one that was given changes nothing.
void check_variables(const Study& study);

}  // namespace ampsim::tuning::study
