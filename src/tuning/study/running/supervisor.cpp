#include "tuning/study/running/supervisor.hpp"

#include <unistd.h>

#include <deque>
#include <fstream>
#include <numeric>
#include <thread>

#include "core/cancellation.hpp"
#include "tuning/study/journal.hpp"

namespace ampsim::tuning::study {
namespace {

size_t count_taken(const Study& study, const StudyFolder& folder, size_t run) {
  return std::min(Journal::read(folder.journal(run)).measurements.size(),
                  study.measurements_per_run());
}

std::vector<size_t> count_all_taken(const Study& study, const StudyFolder& folder) {
  std::vector<size_t> taken(study.points.size());
  for (size_t run = 0; run < taken.size(); ++run) taken[run] = count_taken(study, folder, run);
  return taken;
}

std::string end_of_log(const std::string& path) {
  constexpr size_t kLinesShown = 12;
  std::deque<std::string> lines;
  std::ifstream log(path);
  for (std::string line; std::getline(log, line);) {
    if (line.find_first_not_of("- ") == line.npos) continue;
    lines.push_back("\n  " + line);
    if (lines.size() > kLinesShown) lines.pop_front();
  }
  if (lines.empty()) return "";
  return std::accumulate(lines.begin(), lines.end(), fmt::format(" {} ends:", path));
}

}  // namespace

Supervisor::Supervisor(const Study& study, const StudyFolder& folder, const LaunchOptions& options)
    : study_(study),
      folder_(folder),
      options_(options),
      axes_(swept_axes(study)),
      taken_(count_all_taken(study, folder)),
      bar_(total_taken(), taken_.size() * study.measurements_per_run()) {
  if (total_taken() == 0) return;
  bar_.remark(fmt::format("Resuming: {} of {} measurements have been taken.", total_taken(),
                          taken_.size() * study.measurements_per_run()));
}

std::vector<size_t> Supervisor::unfinished_runs() const {
  std::vector<size_t> runs;
  for (size_t run = 0; run < taken_.size(); ++run) {
    if (taken_[run] < study_.measurements_per_run()) runs.push_back(run);
  }
  return runs;
}

Words Supervisor::command_of(size_t run) const {
  const Words& own = options_.mpirun_options;
  Words command{"mpirun", "-np", std::to_string(study_.points[run].ranks), "--oversubscribe"};
  if (::geteuid() == 0) command.emplace_back("--allow-run-as-root");
  // Open MPI's default binding changes with the number of ranks, which would bend a curve.
  if (std::count(own.begin(), own.end(), "--bind-to") == 0) {
    command.insert(command.end(), {"--bind-to", "none"});
  }
  command.insert(command.end(), own.begin(), own.end());
  command.insert(command.end(), {std::filesystem::read_symlink("/proc/self/exe"), "study-run",
                                 folder_.path(), std::to_string(run + 1)});
  if (options_.allow_os) command.emplace_back("--allow-os");
  return command;
}

void Supervisor::show(size_t run, std::string_view state) {
  recount(run);
  bar_.show(total_taken(), name_of(run).append(state));
}

void Supervisor::conclude(size_t run, const std::string& ending) {
  recount(run);
  if (taken_[run] == study_.measurements_per_run()) return;
  const std::string account =
      fmt::format("{} broke off. {}{}", name_of(run), ending, end_of_log(folder_.log(run)));
  if (total_taken() == 0 && breakdowns_.empty() && !std::filesystem::exists(folder_.journal(run))) {
    throw Error(ErrorCode::BadSetting, account);
  }
  bar_.remark(account);
  breakdowns_[run] = fmt::format("The run broke off before this measurement. {}", ending);
}

void Supervisor::recount(size_t run) {
  taken_[run] = count_taken(study_, folder_, run);
}

size_t Supervisor::total_taken() const {
  return std::accumulate(taken_.begin(), taken_.end(), size_t{0});
}

std::string Supervisor::name_of(size_t run) const {
  return fmt::format("Run {} of {} ({})", run + 1, taken_.size(),
                     describe(study_.points[run], axes_));
}

bool must_stop() {
  return pending_cancellation() != Cancellation::None;
}

void pause_for(std::chrono::milliseconds longest, const std::function<bool()>& is_over) {
  constexpr std::chrono::milliseconds kNap{50};
  for (auto left = longest; left.count() > 0; left -= kNap) {
    if (must_stop() || (is_over && is_over())) return;
    std::this_thread::sleep_for(kNap);
  }
}

void launch_with_mpirun(Supervisor& supervisor) {
  // Seldom enough not to disturb a run that has every core.
  constexpr std::chrono::milliseconds kRedrawn{500};
  for (const size_t run : supervisor.unfinished_runs()) {
    if (must_stop()) return;
    ChildProcess mpirun(supervisor.command_of(run), supervisor.folder().log(run));
    const auto has_ended = [&] { return mpirun.exit_status().has_value(); };
    do {
      supervisor.show(run);
      pause_for(kRedrawn, has_ended);
      if (must_stop()) return;
    } while (!has_ended());
    supervisor.conclude(run, fmt::format("mpirun ended with status {}.", *mpirun.exit_status()));
  }
}

}  // namespace ampsim::tuning::study
