#include "tuning/cases.hpp"

#include <toml++/toml.h>

#include <cmath>

#include "core/nearest_name.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::tuning {
namespace {

constexpr std::string_view kFolder = "cases/";
constexpr std::string_view kDefinitionFile = "/case.toml";

Script read_script(const std::string& name, std::string_view file) {
  const std::string path = fmt::format("{}{}/{}", kFolder, name, file);
  const std::optional<std::string_view> text = find_shipped_file(path);
  if (!text) fail(ErrorCode::BadFile, "The case {} lacks {}.", name, file);
  return {path, std::string(*text)};
}

template <class Value>
Value required(const toml::node* node, std::string_view key) {
  const std::optional<Value> value = node != nullptr ? node->value<Value>() : std::nullopt;
  if (!value) fail(ErrorCode::BadSetting, "A case's {} is missing or of the wrong type.", key);
  return *value;
}

void read_requirements(const toml::table& must_show, Case& result) {
  for (const auto& [key, node] : must_show) {
    if (key == "results_differ") {
      result.results_differ = required<bool>(&node, key);
    } else if (key == "before_fails_with") {
      result.before_fails_with = ErrorCode{required<int>(&node, key)};
    } else {
      result.required_ratios.push_back({&find_measure(key), required<double>(&node, key)});
    }
  }
}

}  // namespace

bteq::Variables Case::scaled_sizes(double scale) const {
  bteq::Variables variables;
  for (const auto& [name, size] : sizes) {
    variables[name] =
        fmt::format("{:.0f}", std::max(1.0, std::round(static_cast<double>(size) * scale)));
  }
  return variables;
}

bool Case::ran_as_intended(const Comparison& comparison) const {
  const std::optional<Error>& error = comparison.before.total.error;
  return !comparison.after.total.error && (!error || error->code() == before_fails_with);
}

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const ShippedFile& file : shipped_files()) {
    std::string_view name = file.path;
    if (!name.starts_with(kFolder) || !name.ends_with(kDefinitionFile)) continue;
    name.remove_prefix(kFolder.size());
    name.remove_suffix(kDefinitionFile.size());
    names.emplace_back(name);
  }
  return names;
}

Case read_case(const std::string& name) {
  const std::string folder = std::string(kFolder) + name;
  const std::optional<std::string_view> text = find_shipped_file(folder + kDefinitionFile.data());
  if (!text) {
    fail(ErrorCode::BadSetting, "There is no case '{}'; 'ampsim case list' names them.{}", name,
         suggest_nearest(name, case_names(), true));
  }
  const toml::table table = toml::parse(*text);
  const auto text_of = [&](std::string_view key) {
    return required<std::string>(table.get(key), key);
  };
  Case result{
      .experiment = {name, read_script(name, "setup.sql"), read_script(name, "before.sql"),
                     read_script(name, "after.sql")},
      .title = text_of("title"),
      .description = text_of("description"),
      .source_reports = text_of("source_reports"),
      .amp_count = required<uint32_t>(table.get("amps"), "amps"),
      .settings = std::string(find_shipped_file(folder + "/settings.toml").value_or("")),
  };
  if (const toml::table* sizes = table["sizes"].as_table()) {
    for (const auto& [key, node] : *sizes) {
      result.sizes.emplace(key.str(), required<int64_t>(&node, key));
    }
  }
  if (const toml::table* must_show = table["must_show"].as_table()) {
    read_requirements(*must_show, result);
  }
  return result;
}

}  // namespace ampsim::tuning
