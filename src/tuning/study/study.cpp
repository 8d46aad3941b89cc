#include "tuning/study/study.hpp"

#include <algorithm>

#include "core/readable.hpp"
#include "tuning/cases.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::tuning::study {

bool is_skew_variable(std::string_view name) {
  return std::count(std::begin(kSkewVariables), std::end(kSkewVariables), name) > 0;
}

std::vector<Coordinate> coordinates_of(const Point& point) {
  std::vector<Coordinate> coordinates{{"ranks", std::to_string(point.ranks)},
                                      {"amps", std::to_string(point.amps)},
                                      {"scale", fmt::format("{}", point.scale)},
                                      {"profile", point.profile}};
  // The prefix keeps a user's name apart from every other column.
  for (const auto& [name, value] : point.variables) {
    coordinates.push_back({is_skew_variable(name) ? name : "var." + name, value});
  }
  for (const auto& [key, value] : point.settings) coordinates.push_back({key, value});
  return coordinates;
}

std::vector<std::string> swept_axes(const Study& study) {
  std::vector<std::string> axes;
  const std::vector<Coordinate> first = coordinates_of(study.points.front());
  for (size_t axis = 0; axis < first.size(); ++axis) {
    const auto differs = [&](const Point& point) {
      return coordinates_of(point)[axis] != first[axis];
    };
    if (std::any_of(study.points.begin(), study.points.end(), differs)) {
      axes.push_back(first[axis].axis);
    }
  }
  return axes;
}

std::string describe(const Point& point, std::span<const std::string> axes) {
  std::string text = readable_count(point.ranks, "rank") + ", " + readable_count(point.amps, "AMP");
  for (const auto& [axis, value] : coordinates_of(point)) {
    if (axis == "ranks" || axis == "amps") continue;
    if (std::count(axes.begin(), axes.end(), axis) > 0) text += fmt::format(", {} {}", axis, value);
  }
  return text;
}

bteq::Variables variables_at(const Study& study, const Point& point) {
  bteq::Variables variables(point.variables.begin(), point.variables.end());
  variables.emplace("scale", fmt::format("{}", point.scale));
  if (!study.case_name.empty()) variables.merge(read_case(study.case_name, point.scale).variables);
  return variables;
}

Settings settings_at(const Study& study, const Point& point) {
  Settings settings;
  settings.apply_toml(shipped_profile(point.profile), point.profile);
  if (!study.case_name.empty()) {
    settings.apply_toml(read_case(study.case_name, point.scale).settings, study.case_name);
  }
  for (const auto& [key, value] : point.settings) settings.set(key, value);
  return settings;
}

}  // namespace ampsim::tuning::study
