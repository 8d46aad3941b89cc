#include "pe/dispatcher/statement_runner.hpp"

#include <chrono>
#include <map>
#include <numeric>

#include "core/cancellation.hpp"
#include "core/settings.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "pe/dispatcher/hot_keys.hpp"
#include "pe/optimizer/early_execution.hpp"
#include "pe/optimizer/optimizer.hpp"
#include "plans/explain/explain.hpp"
#include "plans/explain/spool_diagnosis.hpp"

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

struct StatementRunner::State : optimizer::EarlyExecution {
  State(Dispatcher& dispatcher, const Settings& settings, const Options& options)
      : dispatcher(dispatcher), settings(settings), options(options) {}

  Dispatcher& dispatcher;
  Settings settings;
  Options options;

  std::vector<StepRecord> records;
  plans::SpoolId last_spool = kAnswerSpool;
  std::map<plans::SpoolId, uint64_t> spool_bytes;
  uint64_t peak_spool_bytes = 0;
  std::vector<Outcome> outcomes;  // Of the request that is running.

  Finding run_early(plans::Plan steps) override {
    add_and_run(std::move(steps));
    Finding finding{total(records.back().amps, &AmpMeters::rows_produced)};
    if (std::holds_alternative<plans::AnswerSink>(records.back().step.sink)) {
      finding.answer = std::move(outcomes.back().rows);
      outcomes.pop_back();
    }
    return finding;
  }

  void add_and_run(plans::Plan plan) {
    const auto first = static_cast<uint32_t>(records.size());
    for (plans::Step& step : plan) {
      last_spool = std::max(last_spool, target_spool(step));
      if (step.repeat_from) *step.repeat_from += first;
      records.push_back({std::move(step)});
    }
    if (options.plan_only) return;
    for (size_t index = first; index < records.size();) index = run_step(index);
  }

  // Returns the step to run next.
  size_t run_step(size_t index) {
    check_cancelled();
    StepRecord& record = records[index];
    std::vector<Batch> answer;
    plans::Report report = dispatch(record, answer);
    if (report.failure) {
      const ErrorCode code{report.failure->code};
      if (code != ErrorCode::NoSpoolSpace) throw Error(code, report.failure->message);
      fail(code, "{} {}", report.failure->message, plans::diagnose_spool(record, index + 1));
    }
    if (!std::holds_alternative<plans::SpoolSink>(record.step.sink)) {
      outcomes.push_back({std::move(answer), std::move(report.changes)});
    }
    if (!record.step.repeat_from || total(report.amps, &AmpMeters::rows_produced) == 0)
      return index + 1;
    if (record.runs >= kMostRounds) {
      fail(
          ErrorCode::LimitExceeded,
          "The recursive query still finds rows after {} rounds. Give it a condition that ends it.",
          kMostRounds);
    }
    return *record.step.repeat_from;
  }

  plans::Report dispatch(StepRecord& record, std::vector<Batch>& answer) {
    const auto start = std::chrono::steady_clock::now();
    plans::Command command = plans::RunStep{.step = std::move(record.step),
                                            .spool_limit = options.spool_limit,
                                            .room = plans::room_limits_of(settings)};
    plans::Report report = dispatcher.try_send(command, answer);
    record.step = std::move(std::get<plans::RunStep>(command).step);
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    record.add_run(report, wall.count());
    record.hot_keys = find_hot_keys(dispatcher, record.step, report, options.amp_count);
    count_spool(record.step, total(report.amps, &AmpMeters::spool_written));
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
    if (index == records.size()) return;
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
    : state_(std::make_unique<State>(dispatcher, settings, options)) {}

StatementRunner::~StatementRunner() = default;

std::vector<Outcome> StatementRunner::run(logical::Request request) {
  State& state = *state_;
  std::vector<size_t> widths;
  for (const logical::Output& output : request.outputs) {
    const auto* answer = std::get_if<logical::Answer>(&output);
    widths.push_back(answer == nullptr ? 0 : answer->query.columns.size());
  }
  const size_t first = state.records.size();
  state.outcomes.clear();
  try {
    state.add_and_run(optimizer::optimize(std::move(request), state.settings,
                                          state.options.amp_count, state.last_spool + 1,
                                          state.options.plan_only ? nullptr : &state));
  } catch (...) {
    state.abandon_from(first);
    throw;
  }
  std::vector<Outcome> outcomes = std::move(state.outcomes);
  outcomes.resize(widths.size());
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
