#pragma once

#include <map>

#include "tuning/compare.hpp"

// A study measures the same scripts at each point of a sweep. docs/studies.md is its manual.
//
//   definition/  reads a study file into a Study
//   running/     launches a run for each point, and is that run's rank 0
//   results/     turns the runs' journals into results.csv and the report, which web/ draws
namespace ampsim::tuning::study {

using Assignments = std::map<std::string, std::string>;

// One combination of the swept values. One run of the program measures it.
struct Point {
  uint32_t ranks = 1;
  uint32_t amps = 1;
  double scale = 1;
  std::string profile;
  Assignments variables;
  Assignments settings;
};

// All that decides what is measured. A study resumes only where this is unchanged.
struct Study {
  std::string case_name;  // Empty unless a case gives sizes and settings.
  std::vector<Script> setup;
  std::vector<Script> scripts;
  std::vector<Point> points;
  bool amps_follow_ranks = true;
  bool scale_follows_ranks = false;
  uint32_t repeats = 1;
  bool warm_up = true;

  size_t measurements_per_run() const { return scripts.size() * repeats; }
};

// The variables that say how skewed a workload's data is. A study file has them under [sweep].
inline constexpr const char* kSkewVariables[] = {"zipf", "null_share"};
bool is_skew_variable(std::string_view name);

// A point's value on one axis, which is named as its column of results.csv is.
struct Coordinate {
  std::string axis;
  std::string value;

  auto operator<=>(const Coordinate&) const = default;
};

// The same axes in the same order for every point of a study.
std::vector<Coordinate> coordinates_of(const Point& point);
// The axes on which the points differ.
std::vector<std::string> swept_axes(const Study& study);
// "2 ranks, 16 AMPs, zipf 1.2"
std::string describe(const Point& point, std::span<const std::string> axes);

// What the scripts see at a point, but for ${scratch}.
bteq::Variables variables_at(const Study& study, const Point& point);
// Fails if the profile or a setting is unknown.
Settings settings_at(const Study& study, const Point& point);

}  // namespace ampsim::tuning::study
