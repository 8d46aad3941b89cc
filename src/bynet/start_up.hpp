#pragma once

#include <string_view>

namespace ampsim::bynet {

// MPI_Init. Where the job cannot need a network and the user has chosen no transport, Open MPI is
// told not to probe for one, which is most of its start-up time.
void start_mpi();

struct HostShare {
  int ranks = 1;
  int cores = 1;  // That any of those ranks may run on.
};

// Of this rank's host. Every rank must ask.
HostShare find_host_share();

// Prints the reason and ends every rank at once.
[[noreturn]] void abort_job(std::string_view reason);

// Ends the job unless `status` is MPI_SUCCESS: ranks that cannot talk cannot agree on a failure.
void check_mpi(int status, const char* call);

}  // namespace ampsim::bynet
