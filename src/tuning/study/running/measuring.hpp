#pragma once

#include "core/hardware.hpp"
#include "tuning/study/study_folder.hpp"

namespace ampsim::pe {
class Dispatcher;
}

namespace ampsim::tuning::study {

struct RunSetting {
  size_t run = 0;
  bool allow_os = false;
  Assignments versions;
  std::vector<Host> hosts;
};

// Rank 0 of one run: builds the point's tables in a temporary database, and takes the measurements
// that the run's journal lacks. Each starts from the state that the set-up left.
void measure_point(const StudyFolder& folder, const RunSetting& setting,
                   pe::Dispatcher& dispatcher);

}  // namespace ampsim::tuning::study
