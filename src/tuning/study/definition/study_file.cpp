#include "tuning/study/definition/study_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bteq/words.hpp"
#include "core/log.hpp"
#include "core/readable.hpp"
#include "core/row_hash.hpp"
#include "tuning/cases.hpp"
#include "tuning/shipped_files.hpp"
#include "tuning/study/definition/subject.hpp"

namespace ampsim::tuning::study {
namespace {

using Axes = std::map<std::string, std::vector<std::string>>;

constexpr size_t kMostPoints = 10'000;
constexpr Bounds kAmpBounds{1, kMaxAmps, true};
constexpr Bounds kScaleBounds{0.0001, 1e6};

std::vector<std::string> sweep_keys() {
  return {"ranks",          "amps", "amps_per_rank", "scale",
          "scale_per_rank", "zipf", "null_share",    "profile"};
}

std::string shipped_study(const std::string& name) {
  std::vector<std::string> names;
  for (const ShippedFile& file : shipped_files()) {
    const std::filesystem::path path = file.path;
    if (path.parent_path() != "studies") continue;
    if (path.stem() == name || path.filename() == name) return std::string(file.text);
    names.push_back(path.stem());
  }
  fail(ErrorCode::BadFile, "There is no file '{}', and the shipped studies are {}.", name,
       fmt::join(names, ", "));
}

// Replaces each point by one for each value. Without values, the points stay as they are.
template <class Value, class Assign>
void multiply(std::vector<Point>& points, const std::vector<Value>& values, Assign assign) {
  if (values.empty()) return;
  if (points.size() * values.size() > kMostPoints) {
    fail(ErrorCode::LimitExceeded, "The sweep has more than {}.",
         readable_count(kMostPoints, "point"));
  }
  std::vector<Point> product;
  for (const Point& point : points) {
    for (const Value& value : values) assign(product.emplace_back(point), value);
  }
  points = std::move(product);
}

Axes read_variable_axes(const TomlSection& file, const Study& study, const Overrides& overrides) {
  const TomlSection variables = file.section("variables");
  Axes axes = variables.flattened();
  for (const auto& axis : axes) {
    const std::string& name = axis.first;
    if (name.empty() || bteq::leading_word(name) != name) {
      variables.refuse(name, "is no name: one has only letters, digits and underscores.");
    }
    if (name == "scale" || is_skew_variable(name)) variables.refuse(name, "belongs under [sweep].");
  }
  for (const char* name : kSkewVariables) {
    const Bounds bounds{0, std::string_view(name) == "zipf" ? 100.0 : 1.0};
    for (const double value : file.section("sweep").numbers(name, bounds)) {
      axes[name].push_back(fmt::format("{}", value));
    }
    if (names_variable(study, name)) axes.insert({name, {"0"}});
  }
  if (overrides.variables.contains("scale")) {
    fail(ErrorCode::BadSetting, "A study's scale is set under [sweep], and not by --var.");
  }
  for (const auto& [name, value] : overrides.variables) axes[name] = {value};
  return axes;
}

Axes read_setting_axes(const TomlSection& file, const Overrides& overrides) {
  Axes axes = file.section("settings").flattened();
  if (const std::optional<std::string>& path = overrides.config_file) {
    for (auto& [key, values] : TomlSection(bteq::read_file(*path), *path).flattened()) {
      axes[key] = std::move(values);
    }
  }
  for (const auto& [key, value] : overrides.settings) axes[key] = {value};
  return axes;
}

// Ranks change fastest, so that the runs which a speed-up compares are close in time.
void add_system_sizes(const TomlSection& sweep, const Overrides& overrides, Study& study) {
  for (const char* key : {"amps", "scale"}) {
    const std::string per_rank = fmt::format("{}_per_rank", key);
    if (sweep.has(key) && sweep.has(per_rank)) {
      sweep.refuse(per_rank, fmt::format("cannot go with '{}'.", key));
    }
  }
  study.scale_follows_ranks = sweep.has("scale_per_rank");
  multiply(study.points,
           sweep.numbers(study.scale_follows_ranks ? "scale_per_rank" : "scale", kScaleBounds),
           [](Point& point, double scale) { point.scale = scale; });

  const bool is_per_rank = sweep.has("amps_per_rank");
  std::vector<double> amps = sweep.numbers(is_per_rank ? "amps_per_rank" : "amps", kAmpBounds);
  if (amps.empty() && !study.case_name.empty()) {
    amps.push_back(read_case(study.case_name).amp_count);
  }
  if (overrides.amps) amps = {static_cast<double>(*overrides.amps)};
  study.amps_follow_ranks = amps.empty() || (is_per_rank && !overrides.amps);
  multiply(study.points, amps,
           [](Point& point, double count) { point.amps = static_cast<uint32_t>(count); });

  multiply(study.points, sweep.numbers("ranks", kAmpBounds), [&](Point& point, double ranks) {
    point.ranks = static_cast<uint32_t>(ranks);
    if (study.amps_follow_ranks) point.amps *= point.ranks;
    // Through text, since 3 × 0.1 must be 0.3 in a script.
    if (study.scale_follows_ranks)
      point.scale = std::stod(fmt::format("{:.12g}", point.scale * ranks));
    if (point.amps > kMaxAmps) {
      sweep.refuse("amps_per_rank", fmt::format("gives {} AMPs on {} ranks, and the most is {}.",
                                                point.amps, point.ranks, kMaxAmps));
    }
  });
}

std::vector<Point> cross_axes(const TomlSection& file, const Study& study,
                              const Overrides& overrides) {
  std::vector<Point> points{{.profile = "classic"}};
  const std::vector<std::string> profiles = file.section("sweep").texts("profile");
  multiply(points, overrides.profile.empty() ? profiles : std::vector{overrides.profile},
           [](Point& point, const std::string& profile) { point.profile = profile; });
  for (const auto& axis : read_setting_axes(file, overrides)) {
    multiply(points, axis.second,
             [&](Point& point, const std::string& value) { point.settings[axis.first] = value; });
  }
  for (const auto& axis : read_variable_axes(file, study, overrides)) {
    multiply(points, axis.second,
             [&](Point& point, const std::string& value) { point.variables[axis.first] = value; });
  }
  return points;
}

void drop_points_short_of_amps(const TomlSection& sweep, std::vector<Point>& points) {
  const size_t dropped =
      std::erase_if(points, [](const Point& point) { return point.amps < point.ranks; });
  if (points.empty()) sweep.refuse("ranks", "is always above the AMPs, and each rank needs one.");
  if (dropped == 0) return;
  log(LogLevel::Info, "Leaving out {} with fewer AMPs than ranks.",
      readable_count(static_cast<double>(dropped), "point"));
}

void check_keys(const TomlSection& file) {
  for (const std::string& key : sweep_keys()) {
    if (file.has(key)) file.refuse(key, "belongs under [sweep].");
  }
  const std::vector<std::string> keys{"title",   "description", "workload", "case",    "setup",
                                      "scripts", "only",        "repeats",  "warm_up", "machine",
                                      "sweep",   "settings",    "variables"};
  file.allow_only(keys);
  const TomlSection sweep = file.section("sweep");
  for (const std::string& key : keys) {
    if (sweep.has(key)) sweep.refuse(key, "belongs above [sweep], or in a table of its own.");
  }
  sweep.allow_only(sweep_keys());
}

}  // namespace

StudyFile read_study_file(const std::string& name, const Overrides& overrides) {
  // A study's results may be in a folder of its name.
  const bool is_file = std::filesystem::exists(name) && !std::filesystem::is_directory(name);
  const TomlSection file(is_file ? bteq::read_file(name) : shipped_study(name), name);
  const std::filesystem::path folder = std::filesystem::path(name).parent_path();
  check_keys(file);

  StudyFile result{.title = file.text("title").value_or(std::filesystem::path(name).stem()),
                   .description = file.text("description").value_or("")};
  if (const auto machine = file.text("machine")) result.machine_file = folder / *machine;
  Study& study = result.study;
  study.repeats = static_cast<uint32_t>(file.number("repeats", {1, 1000, true}).value_or(3));
  study.warm_up = file.flag("warm_up").value_or(true);
  read_subject(file, folder, study);
  study.points = cross_axes(file, study, overrides);
  add_system_sizes(file.section("sweep"), overrides, study);
  drop_points_short_of_amps(file.section("sweep"), study.points);
  try {
    for (const Point& point : study.points) settings_at(study, point);
    check_variables(study);
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", name, error.what());
  }
  return result;
}

}  // namespace ampsim::tuning::study
