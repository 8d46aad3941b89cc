#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/statements.hpp"
#include "core/log.hpp"
#include "tuning/advise/advice_output.hpp"
#include "tuning/report/kept_findings.hpp"

namespace ampsim::cli {
namespace {

// Not one of BTEQ's statuses, so that CI can tell slow SQL from broken SQL.
constexpr int kGuardBroken = 1;

class AdviseCommand : public JobCommand {
  Help help() const override {
    return {
        "advise",
        "Diagnoses slow SQL, and proves fixes by running them on a scratch copy",
        {{"Look at the worst statements in a database's query log", "ampsim advise --db shop"},
         {"Look at a script", "mpirun -np 4 ampsim advise nightly.bteq --db shop"},
         {"Choose a table's primary index for the logged workload",
          "ampsim advise --db shop --table sale"},
         {"Guard a script in CI",
          "ampsim advise data.sql job.sql --amps 64 --fail-on skew=40,product-join,spool=10GB"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.optional("FILE...", "Scripts; the query log if there is none and no -c",
                       into(files_));
    arguments.optional("-c SQL", "A script given here, run after the files", into(texts_));
    arguments.optional("--table TABLE", "Rank this table's possible primary indexes instead",
                       into(advice_.table));
    arguments.optional("--worst N", "How many of the log's statements to look at (20)",
                       [this](const std::string& text) {
                         advice_.worst_count = whole_number(text, 1, 1'000'000);
                       });
    arguments.optional(
        "--budget SECONDS", "The time that all the runs and trials may take (300)",
        [this](const std::string& text) { advice_.budget_seconds = positive_number(text); });
    arguments.optional("--fail-on GUARDS",
                       "Exit with 1 on any of skew=PERCENT, spool=SIZE, io=N, cpu=SECONDS, "
                       "product-join, another kind of finding, or any",
                       [this](const std::string& text) { advice_.guards.add(text); });
    options_.declare(arguments);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    const std::vector<NamedScript> scripts = open_scripts(files_, texts_);
    if (scripts.empty() && !options_.database.folder) {
      fail(ErrorCode::BadSetting,
           "Give a script, -c SQL, or the --db whose query log is to be read.");
    }
    options_.makes_database = !scripts.empty();
    pe::Session session = options_.open(dispatcher);
    const auto job = [&](const bteq::ScriptOptions& rehearsing) {
      bteq::Printer printer(std::nullopt);
      return run_scripts(scripts, session, printer, rehearsing);
    };
    const tuning::Advice advice =
        scripts.empty() ? tuning::advise_on_log(session, advice_)
                        : tuning::advise_on_script(session, job, options_.scripts, advice_);
    tuning::keep_findings(session, advice);
    tuning::write_advice(advice, options_.format, std::cout);
    bteq::flush_standard_output();
    return conclude(advice);
  }

  int conclude(const tuning::Advice& advice) const {
    if (advice.ran_out_of_time) {
      log(LogLevel::Warning,
          "The budget of {:g} s ran out, so the advice is incomplete. Raise --budget.",
          advice_.budget_seconds);
    }
    for (const std::string& breach : advice.breaches) log(LogLevel::Error, "--fail-on {}", breach);
    if (advice.script_failed) return bteq::kUserError;
    if (!advice.breaches.empty()) return kGuardBroken;
    return advice.ran_out_of_time ? bteq::kWarning : 0;
  }

  std::vector<std::string> files_;
  std::vector<std::string> texts_;
  tuning::AdviceOptions advice_;
  SessionOptions options_;
};

}  // namespace

CommandPointer advise_command() {
  return std::make_unique<AdviseCommand>();
}

}  // namespace ampsim::cli
