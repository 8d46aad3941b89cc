#include "tuning/study/results/results.hpp"

#include <algorithm>

#include "tuning/cases.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::tuning::study {
namespace {

void add_untaken(const Study& study, const std::string& reason, Journal& journal) {
  for (size_t script = 0; script < study.scripts.size(); ++script) {
    for (uint32_t repeat = 1; repeat <= study.repeats; ++repeat) {
      if (journal.has(script, repeat)) continue;
      journal.measurements.push_back({.script = script,
                                      .repeat = repeat,
                                      .error_code = static_cast<int>(ErrorCode::Internal),
                                      .error = reason});
    }
  }
}

}  // namespace

const Measurement* Cell::failure() const {
  const auto failed = std::find_if(repeats.begin(), repeats.end(),
                                   [](const Measurement& taken) { return taken.error_code != 0; });
  return failed == repeats.end() ? nullptr : &*failed;
}

bool Cell::is_oversubscribed() const {
  return std::any_of(repeats.begin(), repeats.end(),
                     [](const Measurement& taken) { return taken.oversubscribed; });
}

const Measurement& Cell::typical() const {
  if (failure() != nullptr) return *failure();
  std::vector<std::pair<double, const Measurement*>> by_time;
  for (const Measurement& taken : repeats)
    by_time.emplace_back(taken.figures.at("elapsed_s"), &taken);
  std::sort(by_time.begin(), by_time.end());
  return *by_time[(by_time.size() - 1) / 2].second;
}

Results Results::read(const Study& study, const StudyFolder& folder,
                      const std::map<size_t, std::string>& breakdowns,
                      const std::optional<Network>& network) {
  Results results{study, network};
  for (size_t run = 0; run < study.points.size(); ++run) {
    Journal journal = Journal::read(folder.journal(run));
    if (breakdowns.contains(run)) add_untaken(study, breakdowns.at(run), journal);
    results.starts.push_back(std::move(journal.starts));
    std::map<size_t, std::map<uint32_t, Measurement>> by_script;
    for (Measurement& taken : journal.measurements) {
      if (taken.script < study.scripts.size()) by_script[taken.script].emplace(taken.repeat, taken);
    }
    for (auto& [script, repeats] : by_script) {
      Cell& cell = results.cells.emplace_back(Cell{run, script});
      for (auto& repeat : repeats) cell.repeats.push_back(std::move(repeat.second));
    }
  }
  return results;
}

std::optional<double> Results::predicted_seconds(const Cell& cell,
                                                 const Measurement& measurement) const {
  if (!network || measurement.error_code != 0) return std::nullopt;
  return predict_seconds(measurement.demand, point_of(cell).amps, *network);
}

nlohmann::json describe_environment(const Results& results) {
  const Study& study = results.study;
  nlohmann::json environment{{"repeats", study.repeats}, {"warm_up", study.warm_up}};
  for (size_t run = 0; run < study.points.size(); ++run) {
    const Point& point = study.points[run];
    environment["profiles"][point.profile] = shipped_profile(point.profile);
    nlohmann::json entry{{"run", run + 1},
                         {"ranks", point.ranks},
                         {"amps", point.amps},
                         {"profile", point.profile},
                         {"settings", point.settings},
                         {"variables", variables_at(study, point)},
                         {"starts", results.starts[run]}};
    // It is the day of each start, and not that of this record.
    if (!study.case_name.empty() && !point.variables.contains("today")) {
      entry["variables"].erase("today");
    }
    if (!study.case_name.empty()) {
      entry["case_settings"] = read_case(study.case_name, point.scale).settings;
    }
    environment["runs"].push_back(std::move(entry));
  }
  if (const std::optional<Network>& network = results.network) {
    environment["machine"] = {{"ranks", network->ranks},
                              {"dispatch_s", network->dispatch_seconds},
                              {"latency_s", network->latency_seconds},
                              {"bandwidth_bytes_per_s", network->bytes_per_second}};
  }
  return environment;
}

}  // namespace ampsim::tuning::study
