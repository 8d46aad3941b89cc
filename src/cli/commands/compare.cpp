#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "tuning/comparison_data.hpp"
#include "tuning/comparison_text.hpp"
#include "tuning/page/page.hpp"
#include "tuning/report/comparison_page.hpp"

namespace ampsim::cli {
namespace {

using formats::OutputFormat;

tuning::Script read_script(const std::string& path) {
  return {path, bteq::read_file(path)};
}

class CompareCommand : public JobCommand {
  Help help() const override {
    return {"compare",
            "Runs two scripts from the same state and compares them",
            {{"Try a rewrite on a database, which stays as it is",
              "mpirun -np 4 ampsim compare slow.sql rewritten.sql --db shop"},
             {"Try it on made-up data and 256 AMPs",
              "ampsim compare slow.sql rewritten.sql --setup data.sql --amps 256"},
             {"Write both plans side by side, to mail",
              "ampsim compare slow.sql rewritten.sql --db shop -o rewrite.html"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("BEFORE", "A script", into(before_));
    arguments.required("AFTER", "Its rewrite", into(after_));
    arguments.optional("--setup FILE", "A script that makes the starting state", into(setup_));
    arguments.optional("-o,--output FILE.html", "Also write before and after as a page",
                       into(page_));
    options_.declare(arguments);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    if (page_) tuning::check_page_path(*page_);
    const tuning::Experiment experiment{
        .name = fmt::format("{} and {}", before_, after_),
        .setup = setup_ ? read_script(*setup_) : tuning::Script(),
        .before = read_script(before_),
        .after = read_script(after_),
        .keeps_plans = page_.has_value(),
    };
    pe::Session session = options_.open(dispatcher);
    const tuning::Comparison comparison = tuning::compare(session, experiment, options_.scripts);
    switch (options_.format) {
      case OutputFormat::Table: std::cout << tuning::describe_comparison(comparison); break;
      case OutputFormat::Csv:
        formats::write_csv(tuning::as_rows({&comparison, 1}), std::cout);
        break;
      case OutputFormat::JsonLines: tuning::write_json(comparison, {}, std::cout); break;
    }
    if (page_) tuning::write_comparison_page(comparison, *page_);
    return std::max(comparison.before.exit_status, comparison.after.exit_status);
  }

  std::string before_;
  std::string after_;
  std::optional<std::string> setup_;
  std::optional<std::string> page_;
  SessionOptions options_;
};

}  // namespace

CommandPointer compare_command() {
  return std::make_unique<CompareCommand>();
}

}  // namespace ampsim::cli
