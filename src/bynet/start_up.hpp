#pragma once

namespace ampsim::bynet {

// MPI_Init. Where the job cannot need a network and the user has chosen no transport, Open MPI is
// told not to probe for one, which is most of its start-up time.
void start_mpi();

// Do this host's ranks outnumber the cores that they may run on? Every rank must ask.
bool ranks_share_cores();

// Ends the job unless `status` is MPI_SUCCESS: ranks that cannot talk cannot agree on a failure.
void check_mpi(int status, const char* call);

}  // namespace ampsim::bynet
