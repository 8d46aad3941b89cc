#pragma once

#include "tuning/study/definition/study_file.hpp"
#include "tuning/study/running/supervisor.hpp"

namespace ampsim::tuning::study {

// Takes the measurements that the folder lacks, and writes the results of all that it then has,
// after an interruption too. Gives the exit status.
int run_study(const StudyFile& file, const std::string& folder_path, const LaunchOptions& options);

}  // namespace ampsim::tuning::study
