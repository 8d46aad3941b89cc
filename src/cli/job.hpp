#pragma once

#include <functional>

namespace ampsim::bynet {
class Bynet;
}

namespace ampsim::pe {
class Dispatcher;
}

namespace ampsim::cli {

// What `work` gives. If it throws, or its output cannot be written, that is printed and rated.
int exit_status_of(const std::function<int()>& work);

// Starts MPI and runs `work` on every rank. Gives this rank's exit status once all have left MPI.
int run_on_ranks(const std::function<int(bynet::Bynet&)>& work);

// Runs `work` on rank 0 while the other ranks serve it. Only rank 0 ever has a failing status.
int lead_or_serve(bynet::Bynet& bynet, const std::function<int(pe::Dispatcher&)>& work);

// The two together.
int run_job(const std::function<int(pe::Dispatcher&)>& work);

}  // namespace ampsim::cli
