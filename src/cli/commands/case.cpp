#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "core/log.hpp"
#include "core/scratch_folder.hpp"
#include "pe/catalog/database_folder.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "tuning/comparison_data.hpp"
#include "tuning/comparison_text.hpp"
#include "tuning/output_forms.hpp"
#include "tuning/page/page.hpp"
#include "tuning/report/comparison_page.hpp"

namespace ampsim::cli {
namespace {

using formats::OutputFormat;

void list_cases(OutputFormat format) {
  const Type text = Type::varchar(kMaxTextLength);
  std::vector<std::vector<Value>> rows;
  for (const std::string& name : tuning::case_names()) {
    const tuning::Case subject = tuning::read_case(name);
    rows.push_back({Value::of_text(name), Value::of_integer(subject.amp_count),
                    Value::of_text(subject.title)});
    if (format == OutputFormat::Table) {
      std::cout << fmt::format("{:<24}{:>5} AMPs  {}\n", name, subject.amp_count, subject.title);
    } else if (format == OutputFormat::JsonLines) {
      std::cout << fmt::format(R"({{"name": {}, "amps": {}, "title": {}}})",
                               formats::json_string(name), subject.amp_count,
                               formats::json_string(subject.title))
                << '\n';
    }
  }
  if (format != OutputFormat::Csv) return;
  formats::write_csv(
      tuning::result_of_rows({{"name", text}, {"amps", kInteger}, {"title", text}}, rows),
      std::cout);
}

class CaseCommand : public JobCommand {
  Help help() const override {
    return {"case",
            "Shows a tuning case, before and after",
            {{"See which there are", "ampsim case list"},
             {"Run one on four ranks", "mpirun -np 4 ampsim case skewed-spool"},
             {"Run them all, on a tenth of their rows", "ampsim case all --scale 0.1"},
             {"See one as a page, with its plans as graphs",
              "ampsim case null-outer-join -o case.html"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("NAME", "A case, 'all' or 'list'", into(name_));
    arguments.optional("--scale X", "Multiplies the sizes of the tables",
                       [this](const std::string& text) { scale_ = positive_number(text); });
    arguments.optional("-o,--output FILE.html", "Also write before and after as a page",
                       into(page_));
    options_.declare(arguments);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    if (name_ == "list") {
      if (page_) fail(ErrorCode::BadSetting, "-o needs a case, or 'all'.");
      list_cases(options_.format);
      return 0;
    }
    if (page_) tuning::check_page_path(*page_);
    const bool runs_all = name_ == "all";
    int status = 0;
    std::vector<tuning::Case> cases;
    std::vector<tuning::Comparison> comparisons;
    std::string summary;
    for (const std::string& name : runs_all ? tuning::case_names() : std::vector{name_}) {
      tuning::Case& subject = cases.emplace_back(tuning::read_case(name, scale_));
      subject.experiment.keeps_plans = page_.has_value();
      const tuning::Comparison& comparison =
          comparisons.emplace_back(run_case(subject, dispatcher));
      if (options_.format == OutputFormat::Table) {
        std::cout << tuning::describe_case(subject, comparison);
        summary += tuning::summarise_case(subject, comparison);
      } else if (options_.format == OutputFormat::JsonLines) {
        tuning::write_json(comparison, tuning::judge(subject.requirements, comparison), std::cout);
      }
      bteq::flush_standard_output();
      if (!tuning::ran_as_intended(subject.requirements, comparison)) status = bteq::kUserError;
    }
    if (options_.format == OutputFormat::Csv) {
      formats::write_csv(tuning::as_rows(comparisons), std::cout);
    } else if (options_.format == OutputFormat::Table && runs_all) {
      std::cout << tuning::summary_heading() << summary;
    }
    if (page_) tuning::write_cases_page(cases, comparisons, *page_);
    return status;
  }

  tuning::Comparison run_case(const tuning::Case& subject, pe::Dispatcher& dispatcher) const {
    pe::DatabaseOptions database = options_.database;
    if (!database.amp_count && !(database.folder && pe::has_catalog(*database.folder))) {
      database.amp_count = std::max<uint32_t>(subject.amp_count, dispatcher.rank_count());
    }
    pe::Session session(dispatcher, database, options_.settings.resolve(subject.settings));
    log(LogLevel::Info, "Running {} on {} AMPs.", subject.experiment.name, session.amp_count());

    const ScratchFolder scratch("case");
    bteq::ScriptOptions scripts = options_.scripts;
    scripts.variables.emplace("scratch", scratch.path());
    scripts.variables.insert(subject.variables.begin(), subject.variables.end());
    return tuning::compare(session, subject.experiment, scripts);
  }

  std::string name_;
  double scale_ = 1;
  std::optional<std::string> page_;
  SessionOptions options_;
};

}  // namespace

CommandPointer case_command() {
  return std::make_unique<CaseCommand>();
}

}  // namespace ampsim::cli
