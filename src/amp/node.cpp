#include "amp/node.hpp"

#include <chrono>

#include "amp/amp_group.hpp"
#include "amp/file_check.hpp"
#include "amp/hot_keys.hpp"
#include "amp/input/input_copies.hpp"
#include "amp/sinks.hpp"
#include "bynet/bynet.hpp"
#include "core/error.hpp"
#include "core/heap.hpp"
#include "core/overloaded.hpp"
#include "plans/serialization.hpp"

namespace ampsim::amp {
namespace {

void run_step(const plans::RunStep& command, AmpGroup& group, bynet::Bynet& bynet,
              plans::Report& report, std::vector<Batch>& answer) {
  for (Amp& amp : group.amps()) amp.begin_step(command);
  group.workspace().begin_step(command.room);
  std::exception_ptr failure;
  try {
    feed_sink(command.step, group, bynet, report.changes, answer);
    group.verify_recent_files();
  } catch (...) {
    failure = std::current_exception();
  }
  // The work of a failed step counts too.
  for (Amp& amp : group.amps()) {
    if (const auto meters = amp.end_step(command.step)) report.amps.push_back(*meters);
  }
  report.spilled_bytes = group.workspace().spilled_in_step();
  if (failure) std::rethrow_exception(failure);
}

void search_hot_amps(const plans::FindHotKeys& command, AmpGroup& group, plans::Report& report) {
  for (const plans::HotKeySearch& search : command.searches) {
    Amp* amp = group.find(search.amp);
    if (amp == nullptr) continue;
    for (plans::HotKey& key : count_hot_keys(*amp, search))
      report.hot_keys.push_back(std::move(key));
  }
}

}  // namespace

Node::Node(bynet::Bynet& bynet)
    : bynet_(bynet), input_copies_(std::make_unique<InputCopies>(bynet)) {
  keep_freed_memory();
}

Node::~Node() = default;

plans::Report Node::run(const plans::Command& command, std::vector<Batch>& answer) {
  plans::Report report;
  bynet_.take_traffic();  // Waiting for a command is no part of its cost.
  const auto start = std::chrono::steady_clock::now();
  const auto run_with_input = [&](const plans::RunStep& step) {
    if (!reads_files(command)) return run_step(step, attached(), bynet_, report, answer);
    if (const std::optional<plans::RunStep> local = input_copies_->localise(step)) {
      run_step(*local, attached(), bynet_, report, answer);
    }
  };
  try {
    if (!reads_files(command)) input_copies_->drop();
    std::visit(
        Overloaded{
            [&](const plans::AttachDatabase& database) { attach(database); },
            [&](const plans::CreateAmpFolders&) { attached().create_folders(); },
            [&](const plans::SweepFiles& sweep) { attached().sweep(sweep.live); },
            [&](const plans::RemoveFiles& removal) { attached().remove_files(removal.files); },
            [&](const plans::CheckFiles& check) {
              report = check_files(check, bynet_.rank(), bynet_.rank_count());
            },
            run_with_input,
            [&](const plans::FindHotKeys& find) { search_hot_amps(find, attached(), report); },
            [&](const plans::AbandonPlan& plan) { attached().abandon_plan(plan.write_ids); },
            [&](const plans::DetachDatabase&) { detach(); }, [&](const plans::Stop&) { detach(); }},
        command);
  } catch (...) {
    const Error error = current_error();
    report.failure = {static_cast<int>(error.code()), error.what()};
  }
  const bynet::Traffic traffic = bynet_.take_traffic();
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  report.work_seconds = wall.count() - traffic.wait_seconds;
  report.transfer_seconds = traffic.transfer_seconds;
  report.wait_seconds = traffic.wait_seconds;
  report.bytes_sent = traffic.bytes_sent;
  return report;
}

void Node::serve() {
  for (bool stopped = false; !stopped;) {
    const plans::Command command = plans::deserialize_command(bynet_.broadcast({}));
    std::vector<Batch> no_answer;
    bynet_.gather(plans::serialize(run(command, no_answer)));
    stopped = std::holds_alternative<plans::Stop>(command);
  }
}

void Node::attach(const plans::AttachDatabase& database) {
  detach();
  try {
    if (database.is_new) AmpFolder::refuse_other_databases(location_of(database));
    amps_ = std::make_unique<AmpGroup>(database, bynet_.rank(), bynet_.rank_count(),
                                       bynet_.ranks_on_host());
  } catch (const Error& error) {
    if (bynet_.rank_count() == 1) throw;
    fail(error.code(), "Rank {} cannot take up its AMPs. {}", bynet_.rank(), error.what());
  }
}

void Node::detach() {
  if (const std::unique_ptr<AmpGroup> leaving = std::move(amps_)) leaving->remove_if_temporary();
}

AmpGroup& Node::attached() {
  ensure(amps_ != nullptr, "a database is attached");
  return *amps_;
}

}  // namespace ampsim::amp
