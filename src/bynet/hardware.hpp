#pragma once

#include "bynet/bynet.hpp"
#include "core/hardware.hpp"

namespace ampsim::bynet {

// "Open MPI v4.1.4"
std::string mpi_version();

// Every rank must make the next two calls, and rank 0 gets the answer.

// In order of their lowest ranks.
std::vector<Host> describe_hosts(Bynet& bynet);

// Times the collectives that steps use, for about two seconds. Needs two ranks or more.
Network measure_network(Bynet& bynet);

}  // namespace ampsim::bynet
