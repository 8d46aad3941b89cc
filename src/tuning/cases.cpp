#include "tuning/cases.hpp"

#include <fmt/chrono.h>
#include <toml++/toml.h>

#include <cmath>

#include "core/nearest_name.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::tuning {
namespace {

using Node = toml::node_view<const toml::node>;

constexpr std::string_view kFolder = "cases/";
constexpr std::string_view kDefinitionFile = "/case.toml";

std::string shipped_text(const std::string& path) {
  const std::optional<std::string_view> text = find_shipped_file(path);
  if (!text) fail(ErrorCode::BadFile, "There is no file configs/{}.", path);
  return std::string(*text);
}

Script read_script(const std::string& folder, const std::string& file) {
  return {folder + file, shipped_text(folder + file)};
}

template <class Value>
Value required(Node table, std::string_view key) {
  const std::optional<Value> value = table[key].value<Value>();
  if (!value) fail(ErrorCode::BadSetting, "A case's {} is missing or of the wrong type.", key);
  return *value;
}

std::vector<std::string> keys_of(Node node) {
  std::vector<std::string> keys;
  if (const toml::table* table = node.as_table()) {
    for (const auto& entry : *table) keys.emplace_back(entry.first.str());
  }
  return keys;
}

std::vector<RequiredRatio> read_ratios(Node ratios) {
  std::vector<RequiredRatio> result;
  for (const std::string& key : keys_of(ratios)) {
    result.push_back({&find_measure(key), required<double>(ratios, key)});
  }
  return result;
}

SideRequirements read_requirements(Node side) {
  SideRequirements result{.at_least = read_ratios(side["at_least"]),
                          .at_most = read_ratios(side["at_most"]),
                          .more_often = side["more_often"].value<std::string>(),
                          .results_differ = side["results_differ"].value_or(false)};
  for (size_t index = 0; side["shows"][index]; ++index) {
    result.phrases.push_back(side["shows"][index].value<std::string>().value());
  }
  if (side["fails_with"]) result.fails_with = ErrorCode{required<int>(side, "fails_with")};
  return result;
}

Variant read_variant(const std::string& folder, Node table) {
  Variant variant{.title = required<std::string>(table, "title"),
                  .script = read_script(folder, table["script"].value_or("before.sql"))};
  if (table["prepare"])
    variant.preparation = read_script(folder, required<std::string>(table, "prepare"));
  if (table["profile"]) {
    variant.settings.push_back(
        shipped_text(fmt::format("profiles/{}.toml", required<std::string>(table, "profile"))));
  }
  variant.settings.emplace_back(table["settings"].value_or(""));
  return variant;
}

bteq::Variables read_variables(Node sizes, double scale) {
  // In UTC, like CURRENT_DATE.
  bteq::Variables variables{{"today", fmt::format("{:%F}", fmt::gmtime(std::time(nullptr)))}};
  for (const std::string& key : keys_of(sizes)) {
    variables[key] = fmt::format("{:.0f}", std::ceil(required<double>(sizes, key) * scale));
  }
  return variables;
}

}  // namespace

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

Case read_case(const std::string& name, double scale) {
  const std::string folder = fmt::format("{}{}/", kFolder, name);
  const std::optional<std::string_view> text = find_shipped_file(folder + "case.toml");
  if (!text) {
    fail(ErrorCode::BadSetting, "There is no case '{}'; 'ampsim case list' names them.{}", name,
         suggest_nearest(name, case_names(), true));
  }
  const toml::table table = toml::parse(*text, folder);
  const Node root(table);
  Case result{
      .experiment = {name, read_script(folder, "setup.sql"), read_script(folder, "before.sql"),
                     read_script(folder, "after.sql")},
      .title = required<std::string>(root, "title"),
      .trouble = required<std::string>(root, "trouble"),
      .symptom = required<std::string>(root, "symptom"),
      .cure = required<std::string>(root, "cure"),
      .source_reports = required<std::string>(root, "source_reports"),
      .amp_count = required<uint32_t>(root, "amps"),
      .variables = read_variables(root["sizes"], scale),
      .settings = root["settings"].value_or(""),
      .requirements = {read_requirements(root["before"]), read_requirements(root["after"])},
  };
  bteq::fill_variables(result.settings, result.variables);
  for (size_t index = 0; const Node variant = root["variant"][index]; ++index) {
    result.experiment.variants.push_back(read_variant(folder, variant));
    result.requirements.variants.push_back(read_requirements(variant));
  }
  return result;
}

}  // namespace ampsim::tuning
