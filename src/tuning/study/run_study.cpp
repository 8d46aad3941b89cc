#include "tuning/study/run_study.hpp"

#include <iostream>

#include "tuning/output_forms.hpp"
#include "tuning/page/page.hpp"
#include "tuning/study/machine_file.hpp"
#include "tuning/study/results/results.hpp"

namespace ampsim::tuning::study {
namespace {

std::map<size_t, std::string> launch_runs(const Study& study, const StudyFolder& folder,
                                          const LaunchOptions& options) {
  Supervisor supervisor(study, folder, options);
  if (options.through_slurm) {
    launch_with_slurm(supervisor);
  } else {
    launch_with_mpirun(supervisor);
  }
  return supervisor.breakdowns();
}

void print_summary(const Results& results, const StudyFolder& folder) {
  size_t taken = 0;
  size_t oversubscribed = 0;
  std::map<int, std::vector<std::string>> errors;
  for (const Cell& cell : results.cells) {
    for (const Measurement& measurement : cell.repeats) {
      ++taken;
      oversubscribed += measurement.oversubscribed ? 1 : 0;
      if (measurement.error_code != 0) errors[measurement.error_code].push_back(measurement.error);
    }
  }
  std::cout << fmt::format("{} of {} measurements.\n", taken,
                           results.study.points.size() * results.study.measurements_per_run());
  for (const auto& [code, texts] : errors) {
    std::cout << fmt::format("{} failed with {}. The first: {}\n", texts.size(), code,
                             texts.front());
  }
  if (oversubscribed > 0) {
    std::cout << fmt::format("{} had more ranks than cores, and no speed-up is drawn from them.\n",
                             oversubscribed);
  }
  std::cout << fmt::format("Results: {}\nReport:  {}\n", folder.file("results.csv"),
                           folder.file("report.html"))
            << std::flush;
}

}  // namespace

int run_study(const StudyFile& file, const std::string& folder_path, const LaunchOptions& options) {
  std::optional<Network> network;
  if (file.machine_file) network = read_machine_file(*file.machine_file);
  StudyFolder folder(folder_path);
  folder.claim(file.study);
  check_page_path(folder.file("report.html"));

  const auto breakdowns = launch_runs(file.study, folder, options);

  const Results results = Results::read(file.study, folder, breakdowns, network);
  const nlohmann::json environment = describe_environment(results);
  write_results_csv(results, folder);
  folder.write("environment.json", json_text(environment, 1) + "\n");
  write_report(results, environment, file.title, file.description, folder);
  print_summary(results, folder);
  if (!must_stop() && breakdowns.empty()) return 0;
  std::cerr << "The study is not finished. The same command resumes it.\n";
  return must_stop() ? bteq::kSevereError : bteq::kUserError;
}

}  // namespace ampsim::tuning::study
