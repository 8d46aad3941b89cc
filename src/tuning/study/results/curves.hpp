#pragma once

#include "tuning/study/results/results.hpp"

namespace ampsim::tuning::study {

// The cells of one script that differ only along one axis, in that axis's order.
struct Curve {
  size_t script = 0;
  std::string setting;  // What tells it from the script's other curves: "profile modern, scale 2".
  std::vector<size_t> cells;
};

// Curves of two cells or more, along which everything else is fixed.
std::vector<Curve> curves_along(const Results& results, const std::string& axis);
// For figures that the number of ranks cannot change: each cell is the one on the fewest ranks.
// A curve may be a single cell.
std::vector<Curve> curves_along_amps(const Results& results);

enum class Scaling { Strong, Weak };

struct ScalingPoint {
  size_t cell = 0;
  // Relative to the curve's first point. Under weak scaling it is that of the rate of work.
  double speed_up = 1;
  double ideal_speed_up = 1;
};

struct ScalingCurve {
  size_t script = 0;
  std::string setting;
  std::vector<ScalingPoint> points;  // Never a failure, nor a cell with more ranks than cores.
  std::vector<size_t> oversubscribed;
};

// Along ranks: at a fixed scale, or at a fixed scale for each rank.
std::vector<ScalingCurve> scaling_curves(const Results& results, Scaling scaling);

// Neighbours on a curve, of which one duplicates rows where the other redistributes.
struct Flip {
  size_t from = 0;
  size_t to = 0;
  bool starts_duplicating = false;
};

std::vector<Flip> find_flips(const Results& results, const Curve& curve);

}  // namespace ampsim::tuning::study
