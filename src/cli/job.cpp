#include "cli/job.hpp"

#include <csignal>
#include <ios>

#include "amp/node.hpp"
#include "bteq/printer.hpp"
#include "bteq/status.hpp"
#include "bynet/bynet.hpp"
#include "core/log.hpp"
#include "pe/dispatcher/dispatcher.hpp"

namespace ampsim::cli {

int run_job(const std::function<int(pe::Dispatcher&)>& work) {
  // A reader that goes away, as `head` does, must not stop rank 0 from closing the database.
  std::signal(SIGPIPE, SIG_IGN);
  std::ios::sync_with_stdio(false);
  bynet::Bynet bynet;
  start_logging(bynet.rank());
  amp::Node node(bynet);
  if (bynet.rank() > 0) {
    node.serve();
    return 0;
  }
  pe::Dispatcher dispatcher(bynet, node);
  try {
    const int status = work(dispatcher);
    bteq::flush_standard_output();
    return status;
  } catch (...) {
    const Error error = current_error();
    bteq::Printer(std::nullopt).print_failure(error);
    return bteq::default_severity(error.code());
  }
}

}  // namespace ampsim::cli
