#include "pe/dispatcher/dispatcher.hpp"

#include <iterator>

#include "bynet/bynet.hpp"
#include "core/cancellation.hpp"
#include "core/error.hpp"
#include "plans/serialization.hpp"

namespace ampsim::pe {
namespace {

template <class Element>
void move_to_end(std::vector<Element>& from, std::vector<Element>& to) {
  std::move(from.begin(), from.end(), std::back_inserter(to));
}

// Higher ranks host higher AMPs, so joining in order of rank keeps the order of AMPs.
void join(plans::Report& joined, plans::Report next) {
  // A rank's report can overtake its notice of the signal, and no later statement may start.
  if (next.failure && static_cast<ErrorCode>(next.failure->code) == kTerminated) {
    cancel(Cancellation::Termination);
  }
  if (!joined.failure) joined.failure = std::move(next.failure);
  move_to_end(next.amps, joined.amps);
  move_to_end(next.changes, joined.changes);
  joined.work_seconds += next.work_seconds;
  joined.transfer_seconds += next.transfer_seconds;
  joined.wait_seconds += next.wait_seconds;
  joined.bytes_sent += next.bytes_sent;
  joined.spilled_bytes += next.spilled_bytes;
  move_to_end(next.hot_keys, joined.hot_keys);
  move_to_end(next.damaged_files, joined.damaged_files);
  joined.unused_files += next.unused_files;
}

}  // namespace

Dispatcher::Dispatcher(bynet::Bynet& bynet, plans::CommandRunner& local_amps)
    : bynet_(bynet), local_amps_(local_amps) {}

Dispatcher::~Dispatcher() {
  std::vector<Batch> no_answer;
  try_send(plans::Stop{}, no_answer);
}

plans::Report Dispatcher::send(const plans::Command& command) {
  std::vector<Batch> no_answer;
  return send(command, no_answer);
}

plans::Report Dispatcher::send(const plans::Command& command, std::vector<Batch>& answer) {
  plans::Report report = try_send(command, answer);
  if (report.failure) {
    throw Error(static_cast<ErrorCode>(report.failure->code), report.failure->message);
  }
  return report;
}

plans::Report Dispatcher::try_send(const plans::Command& command, std::vector<Batch>& answer) {
  if (rank_count() == 1) return local_amps_.run(command, answer);
  bynet_.broadcast(plans::serialize(command));
  plans::Report report = local_amps_.run(command, answer);
  const std::vector<std::string> replies = bynet_.gather({});
  report.wait_seconds += bynet_.take_traffic().wait_seconds;
  for (int rank = 1; rank < rank_count(); ++rank) {
    join(report, plans::deserialize_report(replies[rank]));
  }
  return report;
}

int Dispatcher::rank_count() const {
  return bynet_.rank_count();
}

}  // namespace ampsim::pe
