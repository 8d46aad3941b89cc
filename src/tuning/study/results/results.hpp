#pragma once

#include "tuning/study/journal.hpp"
#include "tuning/study/study_folder.hpp"

namespace ampsim::tuning::study {

// The repeats of one script at one point.
struct Cell {
  size_t run = 0;
  size_t script = 0;
  std::vector<Measurement> repeats;  // In order, and at least one.

  // The first that failed, if any did. The cell then has no time to compare.
  const Measurement* failure() const;
  bool is_oversubscribed() const;
  // The failure, or else the one with the median wall time: the faster of two middle ones.
  const Measurement& typical() const;
  double seconds() const { return typical().figures.at("elapsed_s"); }
};

// What the journals of a study hold, which may not be all of it yet.
struct Results {
  const Study& study;
  std::optional<Network> network;
  std::vector<Cell> cells;                 // By run, then by script.
  std::vector<std::vector<Start>> starts;  // By run.

  // What a run that broke off has left untaken becomes failures, with the text given for the run.
  static Results read(const Study& study, const StudyFolder& folder,
                      const std::map<size_t, std::string>& breakdowns,
                      const std::optional<Network>& network);

  const Point& point_of(const Cell& cell) const { return study.points[cell.run]; }
  // With a core for each AMP. Nothing without a network, or for a failure.
  std::optional<double> predicted_seconds(const Cell& cell, const Measurement& measurement) const;
};

// A row for each measurement.
void write_results_csv(const Results& results, const StudyFolder& folder);

// The versions, hosts and settings of every run.
nlohmann::json describe_environment(const Results& results);

void write_report(const Results& results, const nlohmann::json& environment,
                  const std::string& title, const std::string& description,
                  const StudyFolder& folder);

}  // namespace ampsim::tuning::study
