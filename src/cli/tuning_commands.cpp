#include <filesystem>
#include <iostream>

#include "cli/commands.hpp"
#include "core/log.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "tuning/comparison_data.hpp"
#include "tuning/comparison_text.hpp"

namespace ampsim::cli {
namespace {

using formats::OutputFormat;

// For the files that a case's scripts write and read.
class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "ampsim-case-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "Cannot make " + path_);
    }
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

tuning::Script read_script(const std::string& path) {
  return {path, bteq::read_file(path)};
}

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
  formats::write_csv({.columns = {{"name", text}, {"amps", kInteger}, {"title", text}},
                      .batches = {Batch::of_values(std::vector{text, kInteger, text}, rows)}},
                     std::cout);
}

tuning::Comparison run_case(const tuning::Case& subject, const Options& options,
                            pe::Dispatcher& dispatcher) {
  pe::DatabaseOptions database = options.database;
  if (!database.amp_count && !(database.folder && std::filesystem::exists(*database.folder))) {
    database.amp_count = std::max<uint32_t>(subject.amp_count, dispatcher.rank_count());
  }
  pe::Session session(dispatcher, database, options.settings.resolve(subject.settings));
  log(LogLevel::Info, "Running {} on {} AMPs.", subject.experiment.name, session.amp_count());

  const ScratchFolder scratch;
  bteq::ScriptOptions scripts = options.scripts;
  scripts.variables.emplace("scratch", scratch.path());
  scripts.variables.insert(subject.variables.begin(), subject.variables.end());
  return tuning::compare(session, subject.experiment, scripts);
}

}  // namespace

int execute(const CompareCommand& compare, const Options& options, pe::Dispatcher& dispatcher) {
  const tuning::Experiment experiment{
      .name = fmt::format("{} and {}", compare.before, compare.after),
      .setup = compare.setup ? read_script(*compare.setup) : tuning::Script(),
      .before = read_script(compare.before),
      .after = read_script(compare.after),
  };
  pe::Session session(dispatcher, options.database, options.settings.resolve());
  const tuning::Comparison comparison = tuning::compare(session, experiment, options.scripts);
  switch (options.format) {
    case OutputFormat::Table: std::cout << tuning::describe_comparison(comparison); break;
    case OutputFormat::Csv: formats::write_csv(tuning::as_rows({&comparison, 1}), std::cout); break;
    case OutputFormat::JsonLines: tuning::write_json(comparison, {}, std::cout); break;
  }
  return std::max(comparison.before.exit_status, comparison.after.exit_status);
}

int execute(const CaseCommand& choice, const Options& options, pe::Dispatcher& dispatcher) {
  if (choice.name == "list") {
    list_cases(options.format);
    return 0;
  }
  const bool runs_all = choice.name == "all";
  int status = 0;
  std::vector<tuning::Comparison> comparisons;
  std::string summary;
  for (const std::string& name : runs_all ? tuning::case_names() : std::vector{choice.name}) {
    const tuning::Case subject = tuning::read_case(name, choice.scale);
    const tuning::Comparison& comparison =
        comparisons.emplace_back(run_case(subject, options, dispatcher));
    if (options.format == OutputFormat::Table) {
      std::cout << tuning::describe_case(subject, comparison);
      summary += tuning::summarise_case(subject, comparison);
    } else if (options.format == OutputFormat::JsonLines) {
      tuning::write_json(comparison, tuning::judge(subject.requirements, comparison), std::cout);
    }
    bteq::flush_standard_output();
    if (!tuning::ran_as_intended(subject.requirements, comparison)) status = bteq::kUserError;
  }
  if (options.format == OutputFormat::Csv) {
    formats::write_csv(tuning::as_rows(comparisons), std::cout);
  } else if (options.format == OutputFormat::Table && runs_all) {
    std::cout << tuning::summary_heading() << summary;
  }
  return status;
}

}  // namespace ampsim::cli
