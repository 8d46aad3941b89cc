#include "tuning/advise/trial/proof.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cancellation.hpp"
#include "core/readable.hpp"
#include "pe/catalog/table.hpp"
#include "tuning/measures.hpp"
#include "tuning/same_rows.hpp"

namespace ampsim::tuning::advise {
namespace {

// Counted figures repeat exactly, so a modest gain in one is certain.
constexpr double kLeastCountedGain = 1.12;
constexpr double kClearCountedGain = 1.4;
constexpr double kBearableWork = 0.8;
// CPU shows what is not counted, such as comparing text or pairs of rows, but it varies.
constexpr double kLeastTimedGain = 1.5;
constexpr double kLeastTimedSaving = 0.001;
// A counted gain is not worth this much more time on the critical path.
constexpr double kMostTimedLoss = 2;
// Below this a loss is noise, or a cost that does not grow with the data, such as making a file.
constexpr double kLeastTimedLoss = 0.005;
// A ratio of times between these is measured again.
constexpr double kDoubtfulRatio = 1.15;
constexpr double kCertainRatio = 4;
// Shorter statements are always timed several times.
constexpr double kLongSeconds = 1;
constexpr int kTimedRuns = 3;
constexpr int kConfirmingRuns = 3;
// A trial that takes this much longer than the original has lost, and is stopped.
constexpr double kSlowestTrial = 4;
constexpr double kSpareSeconds = 10;

double ratio_of(double before, double after) {
  return before == after ? 1 : before / after;
}

Prover::Gain gain_in(double ratio, std::string_view what) {
  const std::string times = ratio < 10 ? fmt::format("{:.1f}", ratio) : readable_count(ratio);
  return {ratio, fmt::format("{} times less {}", times, what)};
}

// A gain in I/O or spool does not count if it is paid for with much more work on the busiest AMP.
std::optional<Prover::Gain> counted_gain(const Outcome& before, const Outcome& after,
                                         double least) {
  const double critical = ratio_of(before.work.critical, after.work.critical);
  const double io = find_measure("io_count").ratio(before.figures, after.figures);
  const double spool = find_measure("spool_bytes").ratio(before.figures, after.figures);
  if (critical >= least) return gain_in(critical, "work on the busiest AMP");
  if (critical >= kBearableWork && io >= least) return gain_in(io, "I/O");
  // Halving a spool that is small beside the tables saves nothing worth having.
  const bool saves_blocks = io >= 1 + (least - 1) / 2;
  if (critical >= 1 && saves_blocks && spool >= least && std::isfinite(spool))
    return gain_in(spool, "spool");
  return std::nullopt;
}

// The same steps on the same rows can differ in time only by noise.
bool did_the_same(const Outcome& before, const Outcome& after) {
  const auto have_same_pipeline = [](const plans::StepRecord& one, const plans::StepRecord& other) {
    return one.step.pipeline.stages == other.step.pipeline.stages;
  };
  const auto have_same_steps = [&](const Execution& one, const Execution& other) {
    return std::ranges::equal(one.steps, other.steps, have_same_pipeline);
  };
  return before.work.total == after.work.total && before.work.critical == after.work.critical &&
         std::ranges::equal(before.executions, after.executions, have_same_steps);
}

std::optional<Prover::Gain> timed_gain(const Outcome& before, const Outcome& after) {
  const double cpu = find_measure("amp_cpu_s").ratio(before.figures, after.figures);
  const double saving = before.figures.amp_cpu_seconds - after.figures.amp_cpu_seconds;
  const bool is_faster = before.figures.critical_path_seconds > after.figures.critical_path_seconds;
  if (cpu < kLeastTimedGain || saving < kLeastTimedSaving || !is_faster) return std::nullopt;
  return gain_in(cpu, "CPU");
}

bool is_much_slower(const Outcome& before, const Outcome& after) {
  return after.figures.critical_path_seconds >
         kMostTimedLoss * before.figures.critical_path_seconds + kLeastTimedLoss;
}

}  // namespace

std::string Proposal::script() const {
  std::string text;
  for (const std::string& statement : preparation) text += statement + ";\n";
  for (auto next = statements.begin(); next != statements.end();) {
    const auto end = std::find_if(next, statements.end(),
                                  [&](const std::string& other) { return other != *next; });
    if (end - next > 2) text += fmt::format(".REPEAT {}\n", end - next);
    text += *next + ";\n";
    next = end - next > 2 ? end : next + 1;
  }
  return text;
}

std::string rests_on_data(const std::string& fact) {
  return fmt::format("It rests on today's data: {}. If that ends, the result changes.", fact);
}

Prover::Prover(Scratch& scratch, std::vector<std::string> statements)
    : scratch_(scratch), original_{{.statements = std::move(statements)}} {}

Outcome Prover::run(const std::vector<std::string>& statements, double most_seconds) {
  Outcome outcome{.runs = 1};
  for (const std::string& sql : statements) {
    const Execution& execution = outcome.executions.emplace_back(scratch_.run(sql, most_seconds));
    add_figures(outcome.figures, execution.result.figures);
    outcome.work += work_of(execution);
    outcome.error = execution.result.error;
    if (outcome.error) break;
  }
  return outcome;
}

// A statement that runs out of spool is given more, to learn what it should have answered.
Outcome& Prover::before() {
  if (original_.outcome.runs > 0) return original_.outcome;
  pe::Session& session = scratch_.session();
  for (const bool is_unlimited : {false, true}) {
    const pe::Session::Trial trial(session);
    if (is_unlimited) scratch_.lift_spool_limit();
    auto tables = session.tables();
    Outcome outcome = run(original_.proposal.statements, kNoLimit);
    if (!outcome.error) {
      for (const auto& [name, table] : session.tables()) {
        if (tables[name] != table) changed_tables_.push_back(name);
      }
      expected_ = collect(outcome);
      original_seconds_ = outcome.figures.elapsed_seconds;
    }
    const bool lacks_spool = outcome.executions.back().failed_with(ErrorCode::NoSpoolSpace);
    if (!is_unlimited) original_.outcome = std::move(outcome);
    if (!lacks_spool) break;
  }
  return original_.outcome;
}

Prover::Results Prover::collect(Outcome& outcome) {
  Results results;
  for (Execution& execution : outcome.executions) {
    ResultSet answer = std::exchange(execution.result.result, {});
    if (!answer.columns.empty()) results.answers.push_back(std::move(answer));
  }
  scratch_.lift_spool_limit();
  for (const std::string& name : changed_tables_) {
    results.tables[name] = scratch_.run("SELECT * FROM " + name).result.result;
  }
  return results;
}

std::string Prover::difference_from_expected(const Results& results) const {
  if (!std::ranges::equal(expected_->answers, results.answers, same_rows)) {
    return "it changes the result";
  }
  for (const auto& [name, rows] : results.tables) {
    if (rows.columns.empty() || !same_rows(expected_->tables.at(name), rows)) {
      return "it leaves other rows in " + name;
    }
  }
  return {};
}

Prover::Attempt Prover::attempt(Proposal proposal, const Attempt* rival) {
  before();
  Attempt attempt{std::move(proposal)};
  if (!expected_) {
    attempt.objection = "the original gave no result to compare with";
    return attempt;
  }
  {
    const pe::Session::Trial trial(scratch_.session());
    attempt.outcome = run(attempt.proposal.preparation, kNoLimit);
    const double to_beat =
        rival != nullptr ? rival->outcome.figures.elapsed_seconds : original_seconds_;
    if (!attempt.outcome.error) {
      attempt.outcome = run(attempt.proposal.statements, kSlowestTrial * to_beat + kSpareSeconds);
    }
    if (const std::optional<Error>& error = attempt.outcome.error) {
      attempt.objection = error->code() == kPastDeadline
                              ? "it is far slower"
                              : fmt::format("it fails with {}", static_cast<int>(error->code()));
    } else {
      attempt.objection = difference_from_expected(collect(attempt.outcome));
    }
  }
  for (const std::string& query : attempt.proposal.counterexamples) {
    if (!attempt.objection.empty()) break;
    const Answer found = scratch_.ask(query);
    if (found.types.empty() || !found.empty()) attempt.objection = "it is right only by luck";
  }
  if (scratch_.ran_out()) attempt.objection = "the time budget ran out";
  return attempt;
}

// Other work on the machine only ever adds time, so the least of several runs is the true one.
void Prover::time_again(Attempt& attempt, int runs) {
  Outcome& outcome = attempt.outcome;
  if (outcome.error || outcome.runs >= runs) return;
  const pe::Session::Trial prepared(scratch_.session());
  run(attempt.proposal.preparation, kNoLimit);
  for (; outcome.runs < runs; ++outcome.runs) {
    const pe::Session::Trial trial(scratch_.session());
    const Outcome again = run(attempt.proposal.statements, kNoLimit);
    if (again.error) return;
    for (const auto time : {&Figures::elapsed_seconds, &Figures::amp_cpu_seconds,
                            &Figures::max_amp_cpu_seconds, &Figures::critical_path_seconds}) {
      outcome.figures.*time = std::min(outcome.figures.*time, again.figures.*time);
    }
  }
}

std::optional<Prover::Gain> Prover::gain_of(Attempt& attempt, Attempt* rival) {
  if (!attempt.objection.empty()) return std::nullopt;
  Attempt& other = rival != nullptr ? *rival : original_;
  const Outcome& old = other.outcome;
  const Outcome& now = attempt.outcome;
  if (old.error) return Gain{INFINITY, "no failure for lack of spool"};

  if (did_the_same(old, now)) return std::nullopt;

  const bool needs_clear_gain = rival != nullptr || attempt.proposal.needs_clear_gain;
  const std::optional<Gain> counted =
      counted_gain(old, now, needs_clear_gain ? kClearCountedGain : kLeastCountedGain);
  // Does the verdict hang on times, and are they near enough to its threshold to be in doubt?
  const auto is_in_doubt = [&] {
    if (counted) return is_much_slower(old, now);
    const double cpu = find_measure("amp_cpu_s").ratio(old.figures, now.figures);
    return cpu > kDoubtfulRatio && cpu < kCertainRatio;
  };
  const bool is_long =
      std::max(old.figures.amp_cpu_seconds, now.figures.amp_cpu_seconds) >= kLongSeconds;
  const int runs = is_long ? 1 : kTimedRuns;
  time_again(other, runs);
  time_again(attempt, runs);
  // In turns, so that a slow spell of the machine falls on both.
  for (int more = 0; more < kConfirmingRuns && is_in_doubt(); ++more) {
    time_again(attempt, now.runs + 1);
    time_again(other, old.runs + 1);
  }
  if (scratch_.ran_out() && !counted) return std::nullopt;
  const std::optional<Gain> timed = timed_gain(old, now);
  if (!counted || is_much_slower(old, now)) return timed;
  return timed && timed->ratio > kLeastTimedGain * counted->ratio ? timed : counted;
}

}  // namespace ampsim::tuning::advise
