#include "pe/dispatcher/statement_runner.hpp"

#include <chrono>
#include <map>
#include <numeric>

#include "core/settings.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "pe/optimizer/optimizer.hpp"
#include "plans/explain/explain.hpp"

namespace ampsim::pe {
namespace {

using plans::AmpMeters;
using plans::StepRecord;

// As on Teradata, Spool 1 is the answer.
constexpr plans::SpoolId kAnswerSpool = 1;
// Far beyond any real hierarchy; a recursion that gets here has no end.
constexpr uint64_t kMostRounds = 100'000;

plans::SpoolId target_spool(const plans::Step& step) {
  const auto* sink = std::get_if<plans::SpoolSink>(&step.sink);
  return sink == nullptr ? kAnswerSpool : sink->spool;
}

// An answer comes with its sort keys as further columns.
void keep_columns(std::vector<Batch>& batches, size_t count) {
  std::vector<uint32_t> columns(count);
  std::iota(columns.begin(), columns.end(), 0);
  for (Batch& batch : batches) batch = batch.project(columns);
}

}  // namespace

struct StatementRunner::State {
  Dispatcher& dispatcher;
  Settings settings;
  Options options;

  std::vector<StepRecord> records;
  plans::SpoolId last_spool = kAnswerSpool;
  std::map<plans::SpoolId, uint64_t> spool_bytes;
  uint64_t peak_spool_bytes = 0;

  void add_plan(plans::Plan plan) {
    const auto first = static_cast<uint32_t>(records.size());
    for (plans::Step& step : plan) {
      last_spool = std::max(last_spool, target_spool(step));
      if (step.repeat_from) *step.repeat_from += first;
      records.push_back({std::move(step)});
    }
  }

  std::vector<Outcome> run_from(size_t index) {
    std::vector<Outcome> outcomes;
    while (index < records.size()) {
      StepRecord& record = records[index++];
      std::vector<Batch> answer;
      plans::Report report = run_step(record, answer);
      if (!std::holds_alternative<plans::SpoolSink>(record.step.sink)) {
        outcomes.push_back({std::move(answer), std::move(report.changes)});
      }
      if (!record.step.repeat_from || total(report.amps, &AmpMeters::rows_produced) == 0) continue;
      if (record.runs >= kMostRounds) {
        fail(ErrorCode::LimitExceeded,
             "The recursive query still finds rows after {} rounds. Give it a condition that ends "
             "it.",
             kMostRounds);
      }
      index = *record.step.repeat_from;
    }
    return outcomes;
  }

  plans::Report run_step(StepRecord& record, std::vector<Batch>& answer) {
    const auto start = std::chrono::steady_clock::now();
    plans::Command command = plans::RunStep{std::move(record.step), options.spool_limit};
    plans::Report report = dispatcher.try_send(command, answer);
    record.step = std::move(std::get<plans::RunStep>(command).step);
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    record.add_run(report, wall.count());
    count_spool(record.step, total(report.amps, &AmpMeters::spool_written));
    if (report.failure) throw Error(ErrorCode{report.failure->code}, report.failure->message);
    return report;
  }

  void count_spool(const plans::Step& step, uint64_t written) {
    spool_bytes[target_spool(step)] += written;
    uint64_t held = 0;
    for (const auto& [spool, bytes] : spool_bytes) held += bytes;
    peak_spool_bytes = std::max(peak_spool_bytes, held);
    spool_bytes.erase(kAnswerSpool);
    for (const plans::SpoolId spool : step.last_use) spool_bytes.erase(spool);
  }

  void abandon_from(size_t index) {
    plans::AbandonPlan abandon;
    for (; index < records.size(); ++index) {
      const auto* table = std::get_if<plans::TableSink>(&records[index].step.sink);
      if (table != nullptr && records[index].runs > 0) abandon.write_ids.push_back(table->write_id);
    }
    spool_bytes.clear();
    // A failure to tidy up must not hide the first error; the next start sweeps what is left.
    std::vector<Batch> no_answer;
    dispatcher.try_send(abandon, no_answer);
  }
};

StatementRunner::StatementRunner(Dispatcher& dispatcher, const Settings& settings,
                                 const Options& options)
    : state_(std::make_unique<State>(State{dispatcher, settings, options})) {}

StatementRunner::~StatementRunner() = default;

std::vector<Outcome> StatementRunner::run(logical::Request request) {
  State& state = *state_;
  std::vector<size_t> widths;
  for (const logical::Output& output : request.outputs) {
    const auto* answer = std::get_if<logical::Answer>(&output);
    widths.push_back(answer == nullptr ? 0 : answer->query.columns.size());
  }
  const size_t first = state.records.size();
  state.add_plan(optimizer::optimize(std::move(request), state.settings, state.options.amp_count,
                                     state.last_spool + 1));
  if (state.options.plan_only) return std::vector<Outcome>(widths.size());

  std::vector<Outcome> outcomes;
  try {
    outcomes = state.run_from(first);
  } catch (...) {
    state.abandon_from(first);
    throw;
  }
  for (size_t index = 0; index < outcomes.size(); ++index) {
    keep_columns(outcomes[index].rows, widths[index]);
  }
  return outcomes;
}

Figures StatementRunner::figures() const {
  Figures figures{.critical_path_seconds = critical_path_seconds(state_->records),
                  .spool_bytes = state_->peak_spool_bytes};
  std::vector<AmpMeters> amps;
  for (const StepRecord& record : state_->records) {
    add_meters(amps, record.amps);
    const auto* sink = std::get_if<plans::SpoolSink>(&record.step.sink);
    if (sink == nullptr) continue;
    const uint64_t rows = total(record.amps, &AmpMeters::rows_kept);
    if (sink->movement == plans::Movement::Duplicate) figures.duplicated_rows += rows;
    if (sink->movement == plans::Movement::Redistribute) figures.redistributed_rows += rows;
  }
  figures.amp_cpu_seconds = total(amps, &AmpMeters::cpu_seconds);
  figures.max_amp_cpu_seconds = highest(amps, &AmpMeters::cpu_seconds);
  figures.active_amps = amps.size();
  figures.io_count = total(amps, &AmpMeters::io_count);
  return figures;
}

std::span<const StepRecord> StatementRunner::records() const {
  return state_->records;
}

std::vector<std::string> StatementRunner::explain() const {
  return plans::explain(state_->records, state_->options.amp_count);
}

}  // namespace ampsim::pe
