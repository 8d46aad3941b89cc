#pragma once

#include "tuning/study/running/child_process.hpp"
#include "tuning/study/running/progress_bar.hpp"
#include "tuning/study/study_folder.hpp"

namespace ampsim::tuning::study {

struct LaunchOptions {
  bool through_slurm = false;
  Words mpirun_options;
  Words sbatch_options;
  bool allow_os = false;
};

// What every launcher needs: the runs that are left, their commands, and a place to report.
class Supervisor {
 public:
  Supervisor(const Study& study, const StudyFolder& folder, const LaunchOptions& options);

  const Study& study() const { return study_; }
  const StudyFolder& folder() const { return folder_; }
  const LaunchOptions& options() const { return options_; }

  std::vector<size_t> unfinished_runs() const;
  Words command_of(size_t run) const;

  // Brings the progress bar up to date, with `state` after the run's name.
  void show(size_t run, std::string_view state = "");

  // For a run that has ended. If it has left measurements untaken, `ending` and its log say why.
  // Fails if no run of the study has ever started, since then the launcher is at fault.
  void conclude(size_t run, const std::string& ending);
  // Why runs have left measurements untaken.
  const std::map<size_t, std::string>& breakdowns() const { return breakdowns_; }

 private:
  void recount(size_t run);
  size_t total_taken() const;
  std::string name_of(size_t run) const;

  const Study& study_;
  const StudyFolder& folder_;
  const LaunchOptions& options_;
  std::vector<std::string> axes_;
  std::vector<size_t> taken_;  // Measurements, by run.
  ProgressBar bar_;
  std::map<size_t, std::string> breakdowns_;
};

// After Ctrl-C or SIGTERM.
bool must_stop();
// Sleeps that long, or until the study must stop, or until `is_over` holds.
void pause_for(std::chrono::milliseconds longest, const std::function<bool()>& is_over = {});

// Starts the runs one after another, on the hosts that mpirun knows.
void launch_with_mpirun(Supervisor& supervisor);
// Submits them all at once, as a job each, and waits for those.
void launch_with_slurm(Supervisor& supervisor);

}  // namespace ampsim::tuning::study
