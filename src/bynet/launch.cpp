#include "bynet/launch.hpp"

#include <cstdlib>
#include <optional>

#include "core/error.hpp"

namespace ampsim::bynet {
namespace {

std::optional<long> number_in_environment(const char* variable) {
  const char* text = std::getenv(variable);
  if (text == nullptr) return std::nullopt;
  return std::strtol(text, nullptr, 10);
}

struct Tasks {
  const char* variable = "";  // That gave the count.
  long count = 1;
};

// Launchers nest, as mpirun does in an allocation, so the innermost is asked first.
Tasks started_tasks() {
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const auto count = number_in_environment(variable)) return {variable, *count};
  }
  // A batch script is no step, and `srun --pty` gives its terminal to one task only.
  if (!number_in_environment("SLURM_STEP_ID") || number_in_environment("SLURM_PTY_PORT")) return {};
  for (const char* variable : {"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"}) {
    if (const auto count = number_in_environment(variable)) return {variable, *count};
  }
  return {};
}

}  // namespace

bool has_launcher() {
  return number_in_environment("OMPI_COMM_WORLD_SIZE") || number_in_environment("PMIX_RANK") ||
         number_in_environment("PMI_SIZE") > 1;
}

bool is_later_rank() {
  for (const char* variable : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (const auto rank = number_in_environment(variable)) return *rank > 0;
  }
  return false;
}

void refuse_split_job() {
  const Tasks tasks = started_tasks();
  if (tasks.count <= 1) return;
  fail(ErrorCode::BadSetting,
       "This is one of {0} tasks ({1}={0}) that the launcher did not join into one MPI job, so "
       "each would run everything as a one-rank job. Start them with 'srun --mpi=pmix', or with "
       "the mpirun of the MPI that ampsim was built with. If separate jobs are what you want, "
       "start each as 'env {1}=1 ampsim ...'.",
       tasks.count, tasks.variable);
}

}  // namespace ampsim::bynet
