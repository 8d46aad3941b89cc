#include <algorithm>
#include <sstream>

#include "tuning/study/running/supervisor.hpp"

namespace ampsim::tuning::study {
namespace {

using namespace std::chrono_literals;

// The run's command comes as the script's arguments, so no shell ever reads it.
constexpr const char* kJobScript = "#!/bin/sh\nexec \"$@\"\n";

struct Job {
  std::string id;
  std::string state;
  std::string reason;
};

// By run.
using Queue = std::map<size_t, Job>;

std::string complaint_of(const Reply& reply) {
  std::string text = reply.errors.substr(0, reply.errors.find_last_not_of('\n') + 1);
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

std::string output_of(const Words& command) {
  const Reply reply = ask(command);
  if (reply.succeeded) return reply.output;
  fail(ErrorCode::BadSetting, "{} failed: {}", command.front(), complaint_of(reply));
}

// The same for every start in one folder, by which a later start finds the jobs of an earlier one.
std::string job_name(const StudyFolder& folder) {
  const std::string path = std::filesystem::canonical(folder.path());
  return fmt::format("ampsim-{:016x}", std::hash<std::string>()(path));
}

Queue read_queue(const StudyFolder& folder) {
  std::istringstream lines(output_of(
      {"squeue", "--noheader", "--me", "--name=" + job_name(folder), "--format=%k %i %T %r"}));
  Queue queue;
  Job job;
  for (size_t number = 0;
       std::getline(lines >> number >> job.id >> job.state >> std::ws, job.reason);) {
    queue[number - 1] = job;
  }
  return queue;
}

uint32_t count_cluster_cores() {
  // Allocated, idle, other and total, between slashes.
  const std::string counts = output_of({"sinfo", "--noheader", "--format=%C"});
  return std::max(std::atoi(counts.substr(counts.rfind('/') + 1).c_str()), 1);
}

// To sbatch, % begins a pattern in a file's name.
std::string without_patterns(const std::string& path) {
  std::string escaped;
  for (const char character : path) escaped.append(character == '%' ? 2 : 1, character);
  return escaped;
}

void submit(Supervisor& supervisor, size_t run, uint32_t cluster_cores) {
  const StudyFolder& folder = supervisor.folder();
  // A job with more tasks than the cluster has cores would wait for ever, so mpirun oversubscribes.
  const uint32_t tasks = std::min(supervisor.study().points[run].ranks, cluster_cores);
  // Other jobs on its nodes would disturb a run's times.
  Words command{"sbatch", "--exclusive", fmt::format("--ntasks={}", tasks)};
  const Words& own = supervisor.options().sbatch_options;
  command.insert(command.end(), own.begin(), own.end());
  command.insert(
      command.end(),
      {"--job-name=" + job_name(folder), fmt::format("--comment={}", run + 1),
       "--output=" + without_patterns(folder.log(run)), "--open-mode=append", "/dev/stdin"});
  const Words mpirun = supervisor.command_of(run);
  command.insert(command.end(), mpirun.begin(), mpirun.end());
  const Reply reply = ask(command, kJobScript);
  if (!reply.succeeded) supervisor.conclude(run, complaint_of(reply));
}

void cancel_jobs(const StudyFolder& folder) {
  Words command{"scancel"};
  for (const auto& entry : read_queue(folder)) command.push_back(entry.second.id);
  if (command.size() > 1) output_of(command);
}

void follow_jobs(Supervisor& supervisor, std::vector<size_t> runs) {
  // A controller is shared by many, so it is asked less often the longer nothing ends.
  constexpr std::chrono::milliseconds kShortestPause = 1s;
  constexpr std::chrono::milliseconds kLongestPause = 30s;
  for (auto pause = kShortestPause;; pause = std::min(pause * 11 / 10, kLongestPause)) {
    const Queue queue = read_queue(supervisor.folder());
    const auto ended = std::stable_partition(runs.begin(), runs.end(),
                                             [&](size_t run) { return queue.contains(run); });
    for (auto run = ended; run != runs.end(); ++run) {
      supervisor.conclude(*run, "Its Slurm job has ended.");
      pause = kShortestPause;
    }
    runs.erase(ended, runs.end());
    if (runs.empty()) return;
    const Job& job = queue.at(runs.front());
    const std::string reason = job.reason == "None" ? "" : ": " + job.reason;
    supervisor.show(runs.front(), fmt::format(", job {} {}{}", job.id, job.state, reason));
    pause_for(pause);
    if (must_stop()) return;
  }
}

void submit_and_follow(Supervisor& supervisor) {
  const Queue earlier = read_queue(supervisor.folder());
  const uint32_t cluster_cores = count_cluster_cores();
  std::vector<size_t> runs;
  for (const size_t run : supervisor.unfinished_runs()) {
    if (must_stop()) return;
    if (!earlier.contains(run)) submit(supervisor, run, cluster_cores);
    if (!supervisor.breakdowns().contains(run)) runs.push_back(run);
  }
  follow_jobs(supervisor, std::move(runs));
}

}  // namespace

void launch_with_slurm(Supervisor& supervisor) {
  if (supervisor.unfinished_runs().empty()) return;
  submit_and_follow(supervisor);
  if (must_stop()) cancel_jobs(supervisor.folder());
}

}  // namespace ampsim::tuning::study
