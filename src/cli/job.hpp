#pragma once

#include <functional>

namespace ampsim::pe {
class Dispatcher;
}

namespace ampsim::cli {

// Starts MPI and runs `work` on rank 0, while the other ranks serve it. Gives this rank's exit
// status. Only rank 0 ever has a failing one, and only after all ranks have left MPI.
int run_job(const std::function<int(pe::Dispatcher&)>& work);

}  // namespace ampsim::cli
