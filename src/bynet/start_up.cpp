#include "bynet/start_up.hpp"

#include <mpi.h>
#include <sched.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/log.hpp"

namespace ampsim::bynet {
namespace {

// An Open MPI parameter, as its environment variable.
struct Parameter {
  const char* variable;
  const char* value;
};

std::string environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

bool any_is_set(std::initializer_list<const char*> variables) {
  return std::any_of(variables.begin(), variables.end(),
                     [](const char* variable) { return std::getenv(variable) != nullptr; });
}

bool is_on_one_host() {
  const std::string ranks = environment("OMPI_COMM_WORLD_SIZE");
  return !ranks.empty() && ranks == environment("OMPI_COMM_WORLD_LOCAL_SIZE");
}

// The environment outranks parameter files, so the mere presence of one counts as a choice.
bool user_chose_transport() {
  const std::string own_file = environment("HOME") + "/.openmpi/mca-params.conf";
  return access(own_file.c_str(), F_OK) == 0 ||
         any_is_set({"OMPI_MCA_pml", "OMPI_MCA_btl", "OMPI_MCA_mtl",
                     "OMPI_MCA_mca_base_param_files", "OMPI_MCA_mca_base_envar_file_prefix"});
}

// Some containers forbid the system call with which shared memory moves large messages.
bool may_read_process_memory() {
  char byte = 0;
  const iovec span{&byte, 1};
  return process_vm_readv(getpid(), &span, 1, &span, 1, 0) == 1;
}

std::vector<Parameter> quick_defaults() {
  std::vector<Parameter> defaults;
  if (user_chose_transport()) return defaults;
  if (is_on_one_host()) {
    defaults.push_back({"OMPI_MCA_pml", "ob1"});
    defaults.push_back({"OMPI_MCA_btl", "self,vader"});
  }
  if (!may_read_process_memory()) {
    defaults.push_back({"OMPI_MCA_btl_vader_single_copy_mechanism", "none"});
  }
  return defaults;
}

// MPI's threads inherit the mask, which leaves these signals to the thread that can act on them.
void initialise_with_signals_blocked() {
  sigset_t blocked{};
  sigset_t before{};
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  check_mpi(MPI_Init(nullptr, nullptr), "MPI_Init");
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

void start_mpi() {
  std::vector<Parameter> defaults = quick_defaults();
  std::erase_if(defaults, [](const Parameter& given) { return any_is_set({given.variable}); });
  for (const Parameter& parameter : defaults) setenv(parameter.variable, parameter.value, 0);
  initialise_with_signals_blocked();
  // A job that this process launches must not inherit them.
  for (const Parameter& parameter : defaults) unsetenv(parameter.variable);
  check_mpi(MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN), "MPI_Comm_set_errhandler");
}

HostShare find_host_share() {
  MPI_Comm host = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host),
            "MPI_Comm_split_type");
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &cores, sizeof cores, MPI_BYTE, MPI_BOR, host),
            "MPI_Allreduce");
  int ranks = 0;
  check_mpi(MPI_Comm_size(host, &ranks), "MPI_Comm_size");
  check_mpi(MPI_Comm_free(&host), "MPI_Comm_free");
  return {ranks, CPU_COUNT(&cores)};
}

void abort_job(std::string_view reason) {
  log(LogLevel::Error, "{}", reason);
  MPI_Abort(MPI_COMM_WORLD, kSevereExitStatus);
  std::abort();
}

void check_mpi(int status, const char* call) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  abort_job(fmt::format("{} failed: {}", call, text.data()));
}

}  // namespace ampsim::bynet
