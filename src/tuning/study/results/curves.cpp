#include "tuning/study/results/curves.hpp"

#include <algorithm>
#include <set>

namespace ampsim::tuning::study {
namespace {

// What may change along a curve.
struct Direction {
  std::set<std::string> free_axes;
  std::set<std::string> axes_per_rank;  // Fixed once they are divided by the ranks.
};

std::vector<Coordinate> fixed_coordinates(const Point& point, const Direction& direction) {
  std::vector<Coordinate> fixed;
  for (Coordinate& coordinate : coordinates_of(point)) {
    if (direction.free_axes.contains(coordinate.axis)) continue;
    if (direction.axes_per_rank.contains(coordinate.axis)) {
      coordinate = {coordinate.axis + " per rank",
                    fmt::format("{:.9g}", std::stod(coordinate.value) / point.ranks)};
    }
    fixed.push_back(std::move(coordinate));
  }
  return fixed;
}

// Each names only those of its coordinates that are not the same for all.
void name_settings(std::vector<Curve>& curves, std::span<const std::vector<Coordinate>> fixed) {
  for (size_t axis = 0; !fixed.empty() && axis < fixed.front().size(); ++axis) {
    const auto differs = [&](const auto& other) { return other[axis] != fixed.front()[axis]; };
    if (std::none_of(fixed.begin(), fixed.end(), differs)) continue;
    for (size_t index = 0; index < curves.size(); ++index) {
      std::string& setting = curves[index].setting;
      const Coordinate& own = fixed[index][axis];
      setting += fmt::format("{}{} {}", setting.empty() ? "" : ", ", own.axis, own.value);
    }
  }
}

// In the order of the study's points.
std::vector<Curve> group_cells(const Results& results, const Direction& direction,
                               size_t fewest_cells) {
  std::vector<Curve> curves;
  std::map<std::pair<size_t, std::vector<Coordinate>>, size_t> curve_of;
  for (size_t index = 0; index < results.cells.size(); ++index) {
    const Cell& cell = results.cells[index];
    const std::pair key{cell.script, fixed_coordinates(results.point_of(cell), direction)};
    const auto [found, is_new] = curve_of.emplace(key, curves.size());
    if (is_new) curves.push_back({cell.script});
    curves[found->second].cells.push_back(index);
  }
  std::erase_if(curves, [&](const Curve& curve) { return curve.cells.size() < fewest_cells; });
  std::vector<std::vector<Coordinate>> fixed;
  for (const Curve& curve : curves) {
    const Point& point = results.point_of(results.cells[curve.cells.front()]);
    fixed.push_back(fixed_coordinates(point, direction));
  }
  name_settings(curves, fixed);
  return curves;
}

template <class Key>
void sort_cells(const Results& results, std::vector<size_t>& cells, Key key) {
  std::stable_sort(cells.begin(), cells.end(), [&](size_t left, size_t right) {
    return key(results.point_of(results.cells[left])) < key(results.point_of(results.cells[right]));
  });
}

// Nothing unless the whole of the value is a number.
std::optional<double> position_on(const std::string& axis, const Point& point) {
  for (const Coordinate& coordinate : coordinates_of(point)) {
    if (coordinate.axis != axis) continue;
    char* end = nullptr;
    const double number = std::strtod(coordinate.value.c_str(), &end);
    if (*end == '\0') return number;
  }
  return std::nullopt;
}

ScalingCurve scaling_of(const Results& results, const Curve& curve, Scaling scaling) {
  ScalingCurve scaled{curve.script, curve.setting};
  const Cell* base = nullptr;
  for (const size_t index : curve.cells) {
    const Cell& cell = results.cells[index];
    if (cell.failure() != nullptr || cell.seconds() <= 0) continue;
    if (cell.is_oversubscribed()) {
      scaled.oversubscribed.push_back(index);
      continue;
    }
    if (base == nullptr) base = &cell;
    const double ranks = 1.0 * results.point_of(cell).ranks / results.point_of(*base).ranks;
    const double work = scaling == Scaling::Weak ? ranks : 1;
    scaled.points.push_back({index, work * base->seconds() / cell.seconds(), ranks});
  }
  return scaled;
}

}  // namespace

std::vector<Curve> curves_along(const Results& results, const std::string& axis) {
  std::vector<Curve> curves = group_cells(results, {.free_axes = {axis}}, 2);
  for (Curve& curve : curves) {
    sort_cells(results, curve.cells,
               [&](const Point& point) { return position_on(axis, point).value_or(HUGE_VAL); });
  }
  return curves;
}

std::vector<Curve> curves_along_amps(const Results& results) {
  Direction direction{.free_axes = {"amps", "ranks"}};
  if (results.study.scale_follows_ranks) direction.axes_per_rank.insert("scale");
  std::vector<Curve> curves = group_cells(results, direction, 1);
  const auto same_amps = [&](size_t left, size_t right) {
    return results.point_of(results.cells[left]).amps ==
           results.point_of(results.cells[right]).amps;
  };
  for (Curve& curve : curves) {
    std::vector<size_t>& cells = curve.cells;
    sort_cells(results, cells,
               [](const Point& point) { return std::pair(point.amps, point.ranks); });
    cells.erase(std::unique(cells.begin(), cells.end(), same_amps), cells.end());
  }
  return curves;
}

std::vector<ScalingCurve> scaling_curves(const Results& results, Scaling scaling) {
  Direction direction{.free_axes = {"ranks"}};
  if (results.study.amps_follow_ranks) direction.axes_per_rank.insert("amps");
  if (scaling == Scaling::Weak) direction.axes_per_rank.insert("scale");
  std::vector<ScalingCurve> scaled;
  for (Curve& curve : group_cells(results, direction, 2)) {
    sort_cells(results, curve.cells, [](const Point& point) { return point.ranks; });
    scaled.push_back(scaling_of(results, curve, scaling));
  }
  return scaled;
}

std::vector<Flip> find_flips(const Results& results, const Curve& curve) {
  std::vector<Flip> flips;
  for (size_t next = 1; next < curve.cells.size(); ++next) {
    const auto& before = results.cells[curve.cells[next - 1]].typical().figures;
    const auto& after = results.cells[curve.cells[next]].typical().figures;
    const auto growth = [&](const char* key) {
      return before.contains(key) && after.contains(key) ? after.at(key) - before.at(key) : 0;
    };
    const double duplications = growth("duplicating_steps");
    if (duplications * growth("redistributing_steps") >= 0) continue;
    flips.push_back({curve.cells[next - 1], curve.cells[next], duplications > 0});
  }
  return flips;
}

}  // namespace ampsim::tuning::study
