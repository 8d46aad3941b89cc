#include "cli/job.hpp"

#include <csignal>
#include <ios>

#include "amp/node.hpp"
#include "bteq/printer.hpp"
#include "bteq/status.hpp"
#include "bynet/bynet.hpp"
#include "cli/signals.hpp"
#include "core/cancellation.hpp"
#include "pe/dispatcher/dispatcher.hpp"

namespace ampsim::cli {

int exit_status_of(const std::function<int()>& work) {
  try {
    const int status = work();
    if (status != bteq::kSevereError) bteq::flush_standard_output();
    return status;
  } catch (...) {
    const Error error = current_error();
    bteq::Printer(std::nullopt).print_failure(error);
    return bteq::default_severity(error.code());
  }
}

int run_on_ranks(const std::function<int(bynet::Bynet&)>& work) {
  // A reader that goes away, as `head` does, must not stop rank 0 from closing the database.
  std::signal(SIGPIPE, SIG_IGN);
  // A file size limit should fail the write, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  std::ios::sync_with_stdio(false);
  bynet::Bynet bynet;
  return work(bynet);
}

int lead_or_serve(bynet::Bynet& bynet, const std::function<int(pe::Dispatcher&)>& work) {
  end_job_on_signals();
  amp::Node node(bynet);
  if (bynet.rank() > 0) {
    node.serve();
    return 0;
  }
  pe::Dispatcher dispatcher(bynet, node);
  // A failure is printed at once: a launcher that is ending the job may not let MPI finish.
  return exit_status_of([&] {
    int status = 0;
    try {
      status = work(dispatcher);
    } catch (const Error& error) {
      if (error.code() != kTerminated) throw;
    }
    fail_if_told_to_end();
    return status;
  });
}

int run_job(const std::function<int(pe::Dispatcher&)>& work) {
  return run_on_ranks([&](bynet::Bynet& bynet) { return lead_or_serve(bynet, work); });
}

}  // namespace ampsim::cli
