#include <algorithm>

#include "tuning/page/page.hpp"
#include "tuning/study/results/curves.hpp"

namespace ampsim::tuning::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScalingPoint, cell, speed_up, ideal_speed_up)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScalingCurve, script, setting, points, oversubscribed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Flip, from, to, starts_duplicating)

namespace {

using nlohmann::json;

json json_of_cell(const Results& results, const Cell& cell, std::span<const std::string> axes) {
  const Measurement& typical = cell.typical();
  json entry{{"script", cell.script},
             {"point", describe(results.point_of(cell), axes)},
             {"repeats", cell.repeats.size()},
             {"oversubscribed", cell.is_oversubscribed()},
             {"error_code", typical.error_code},
             {"error", typical.error},
             {"figures", typical.figures}};
  for (const auto& [axis, value] : coordinates_of(results.point_of(cell)))
    entry["at"][axis] = value;
  if (cell.failure() != nullptr) return entry;
  for (const Measurement& taken : cell.repeats) {
    entry["times"].push_back(taken.figures.at("elapsed_s"));
  }
  if (const auto seconds = results.predicted_seconds(cell, typical))
    entry["predicted_s"] = *seconds;
  return entry;
}

json json_of_curves(const Results& results, std::span<const Curve> curves) {
  json list = json::array();
  for (const Curve& curve : curves) {
    list.push_back({{"script", curve.script},
                    {"setting", curve.setting},
                    {"cells", curve.cells},
                    {"flips", find_flips(results, curve)}});
  }
  return list;
}

}  // namespace

void write_report(const Results& results, const json& environment, const std::string& title,
                  const std::string& description, const StudyFolder& folder) {
  const Study& study = results.study;
  const std::vector<std::string> axes = swept_axes(study);
  json data{{"title", title},
            {"description", description},
            {"axes", axes},
            {"planned", study.points.size() * study.measurements_per_run()},
            {"environment", environment},
            {"cells", json::array()},
            {"strong", scaling_curves(results, Scaling::Strong)},
            {"weak", scaling_curves(results, Scaling::Weak)},
            {"by_amps", json_of_curves(results, curves_along_amps(results))},
            {"sweeps", json::array()}};
  for (const Script& script : study.scripts) data["scripts"].push_back(script.name);
  for (const Cell& cell : results.cells) data["cells"].push_back(json_of_cell(results, cell, axes));
  for (const std::string& axis : axes) {
    if (axis == "ranks") continue;
    const std::vector<Curve> curves = curves_along(results, axis);
    if (curves.empty()) continue;
    data["sweeps"].push_back({{"axis", axis}, {"curves", json_of_curves(results, curves)}});
  }
  Page page("Scaling study", {"study/web/study.css", "study/web/plots.js", "study/web/scaling.js",
                              "study/web/sweeps.js", "study/web/records.js", "study/web/study.js"});
  page.add_data("study", data);
  page.write(folder.file("report.html"));
}

}  // namespace ampsim::tuning::study
