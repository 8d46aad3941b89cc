#include "tuning/study/running/measuring.hpp"

#include <fmt/chrono.h>

#include "core/cancellation.hpp"
#include "core/scratch_folder.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "pe/session/session.hpp"
#include "plans/step_record.hpp"
#include "tuning/measures.hpp"
#include "tuning/study/journal.hpp"

namespace ampsim::tuning::study {
namespace {

using StepRecords = std::span<const plans::StepRecord>;

// The three parts add up to the wall time, as the average rank spent it.
void split_time(double elapsed, StepRecords steps, uint32_t ranks,
                std::map<std::string, double>& figures) {
  double work = elapsed;  // What is outside the steps is rank 0's.
  double exchange = 0;
  for (const plans::StepRecord& step : steps) {
    work += step.work_seconds - step.wall_seconds;
    exchange += step.transfer_seconds;
  }
  figures["work_s"] += work / ranks;
  figures["exchange_s"] += exchange / ranks;
  figures["waiting_s"] += std::max(elapsed - (work + exchange) / ranks, 0.0);
}

void count_movement(StepRecords steps, std::map<std::string, double>& figures) {
  const auto steps_that = [&](plans::Movement movement) {
    return std::count_if(steps.begin(), steps.end(), [&](const plans::StepRecord& record) {
      const auto* sink = std::get_if<plans::SpoolSink>(&record.step.sink);
      // Rows that have no key are gathered on one AMP, as the parts of a grand total are.
      return sink != nullptr && sink->movement == movement &&
             (movement == plans::Movement::Duplicate || !sink->keys.empty());
    });
  };
  figures["duplicating_steps"] += static_cast<double>(steps_that(plans::Movement::Duplicate));
  figures["redistributing_steps"] += static_cast<double>(steps_that(plans::Movement::Redistribute));
  uint64_t sent = 0;
  uint64_t spilled = 0;
  for (const plans::StepRecord& step : steps) {
    sent += step.bytes_sent;
    spilled += step.spilled_bytes;
  }
  figures["bytes_sent"] += static_cast<double>(sent);
  figures["spilled_bytes"] += static_cast<double>(spilled);
}

// A point's database, and the scripts' way to it.
class Bench {
 public:
  Bench(const Study& study, const RunSetting& setting, pe::Dispatcher& dispatcher)
      : point_(study.points[setting.run]),
        session_(dispatcher, {.amp_count = point_.amps}, settings_at(study, point_)),
        options_{.variables = variables_at(study, point_), .allow_os = setting.allow_os} {
    options_.variables.emplace("scratch", scratch_.path());
    for (const Host& host : setting.hosts) {
      blank_.cores += host.cores;
      blank_.oversubscribed |= host.ranks > host.cores;
    }
  }

  // Gives what to record for every script, if it fails.
  std::optional<Measurement> set_up(std::span<const Script> scripts) {
    // A swept spool limit is meant for the scripts that are measured.
    const uint64_t spool_limit = std::exchange(session_.settings().spool_limit, UINT64_MAX);
    for (const Script& script : scripts) {
      Measurement outcome = run(script);
      if (outcome.error_code == 0) continue;
      outcome.error = fmt::format("The set-up failed in {}: {}", script.name, outcome.error);
      // A missing file or a full disk says nothing of the point, which a later start can try again.
      const ErrorCode code{outcome.error_code};
      if (code == ErrorCode::BadFile || code == ErrorCode::Storage)
        throw Error(code, outcome.error);
      outcome.figures.clear();
      return outcome;
    }
    session_.settings().spool_limit = spool_limit;
    return std::nullopt;
  }

  Measurement measure(const Script& script) {
    const pe::Session::Trial trial(session_);
    return run(script);
  }

 private:
  Measurement run(const Script& script) {
    Measurement result = blank_;
    Figures total;
    std::optional<Error> error;
    bool is_at_fault = false;
    bteq::Printer printer(std::nullopt);
    std::optional<bteq::ScriptRunner> runner;
    bteq::ScriptOptions options = options_;
    options.observer = [&](const StatementResult& statement) {
      // A script may expect a failure, such as that of dropping a table which is not there.
      if (statement.error && !is_at_fault) error = statement.error;
      is_at_fault = error && runner->exit_status() > bteq::kWarning;
      add_figures(total, statement.figures);
      const StepRecords steps = session_.steps_of(statement.query_id);
      const double elapsed = statement.figures.elapsed_seconds;
      split_time(elapsed, steps, point_.ranks, result.figures);
      count_movement(steps, result.figures);
      result.demand.add_statement(elapsed, steps, point_.amps, result.oversubscribed);
    };
    runner.emplace(session_, printer, std::move(options));
    runner->run(bteq::lines_of_text(script.text), script.name);
    runner->finish();
    // A script that was cut short has measured nothing.
    check_cancelled();
    if (error && error->code() == kTerminated) throw Error(*error);
    for (const Measure& measure : measures()) {
      result.figures[std::string(measure.key)] = measure.of(total);
    }
    if (runner->exit_status() <= bteq::kWarning) return result;
    result.error_code = static_cast<int>(error ? error->code() : ErrorCode::UserAbort);
    result.error = error ? error->what() : fmt::format("It quit with {}.", runner->exit_status());
    return result;
  }

  const Point& point_;
  ScratchFolder scratch_{"study"};
  pe::Session session_;
  bteq::ScriptOptions options_;
  Measurement blank_;
};

void take_measurements(const Study& study, Bench& bench, const Journal& earlier,
                       JournalWriter& journal) {
  const std::optional<Measurement> failure = bench.set_up(study.setup);
  for (size_t script = 0; script < study.scripts.size(); ++script) {
    bool is_cold = study.warm_up && !failure;
    for (uint32_t repeat = 1; repeat <= study.repeats; ++repeat) {
      if (earlier.has(script, repeat)) continue;
      if (std::exchange(is_cold, false)) bench.measure(study.scripts[script]);
      Measurement measurement = failure ? *failure : bench.measure(study.scripts[script]);
      measurement.script = script;
      measurement.repeat = repeat;
      journal.add(measurement);
    }
  }
}

}  // namespace

void measure_point(const StudyFolder& folder, const RunSetting& setting,
                   pe::Dispatcher& dispatcher) {
  const Study study = folder.read_study();
  if (setting.run >= study.points.size()) {
    fail(ErrorCode::BadSetting, "The study has no run {}.", setting.run + 1);
  }
  const uint32_t ranks = study.points[setting.run].ranks;
  if (static_cast<int>(ranks) != dispatcher.rank_count()) {
    fail(ErrorCode::BadSetting, "The run needs {} ranks, but was launched on {}.", ranks,
         dispatcher.rank_count());
  }
  JournalWriter journal(folder.journal(setting.run));
  const Journal earlier = Journal::read(folder.journal(setting.run));
  if (earlier.measurements.size() >= study.measurements_per_run()) return;
  journal.add(Start{fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))), setting.versions,
                    setting.hosts});

  Bench bench(study, setting, dispatcher);
  take_measurements(study, bench, earlier, journal);
}

}  // namespace ampsim::tuning::study
