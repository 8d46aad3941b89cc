#include "tuning/study/definition/toml_section.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/curly_quotes.hpp"
#include "core/error.hpp"
#include "core/nearest_name.hpp"

namespace ampsim::tuning::study {

TomlSection::TomlSection(std::string_view text, const std::string& file) : file_(file) {
  try {
    table_ = std::make_shared<toml::table>(toml::parse(text));
  } catch (const toml::parse_error& error) {
    const size_t line = error.source().begin.line;
    fail(ErrorCode::BadSetting, "{}, line {}: {}{}", file, line, error.description(),
         curly_quote_advice(text, line));
  }
}

void TomlSection::refuse(std::string_view key, std::string_view problem) const {
  const toml::node* node = table_->get(key);
  if (node == nullptr) fail(ErrorCode::BadSetting, "{}: '{}' {}", file_, key, problem);
  fail(ErrorCode::BadSetting, "{}, line {}: '{}' {}", file_, node->source().begin.line, key,
       problem);
}

void TomlSection::allow_only(const std::vector<std::string>& keys) const {
  for (const auto& entry : *table_) {
    const std::string_view key = entry.first.str();
    if (std::count(keys.begin(), keys.end(), key) > 0) continue;
    refuse(key, "is not a key here." + suggest_nearest(key, keys, true));
  }
}

TomlSection TomlSection::section(std::string_view key) const {
  if (!has(key)) return TomlSection(std::make_shared<const toml::table>(), file_);
  const toml::table* inner = table_->get_as<toml::table>(key);
  if (inner == nullptr) refuse(key, fmt::format("must be a table, written as [{}].", key));
  return TomlSection(std::shared_ptr<const toml::table>(table_, inner), file_);
}

std::optional<std::string> TomlSection::text(std::string_view key) const {
  const std::optional<std::string> value = (*table_)[key].value_exact<std::string>();
  if (has(key) && !value) refuse(key, "must be one text in quotes.");
  return value;
}

std::optional<bool> TomlSection::flag(std::string_view key) const {
  const std::optional<bool> value = (*table_)[key].value_exact<bool>();
  if (has(key) && !value) refuse(key, "must be true or false.");
  return value;
}

std::optional<double> TomlSection::number(std::string_view key, Bounds bounds) const {
  const std::vector<double> all = numbers(key, bounds);
  if (all.size() > 1) refuse(key, "must be one number.");
  return all.empty() ? std::nullopt : std::optional(all.front());
}

std::vector<std::string> TomlSection::texts(std::string_view key) const {
  std::vector<std::string> all;
  for (const toml::node* value : values(key)) {
    if (!value->is_string()) refuse(key, "takes texts in quotes.");
    all.push_back(value->as_string()->get());
  }
  return all;
}

std::vector<double> TomlSection::numbers(std::string_view key, Bounds bounds) const {
  std::vector<double> all;
  for (const toml::node* value : values(key)) {
    const double number = value->is_number() ? value->value_or(std::nan("")) : std::nan("");
    const bool is_within = number >= bounds.least && number <= bounds.most;
    if (!is_within || (bounds.whole && number != std::floor(number))) {
      refuse(key, fmt::format("takes {}numbers from {} to {}, without quotes.",
                              bounds.whole ? "whole " : "", bounds.least, bounds.most));
    }
    all.push_back(number);
  }
  return all;
}

std::map<std::string, std::vector<std::string>> TomlSection::flattened() const {
  std::map<std::string, std::vector<std::string>> all;
  for (const auto& entry : *table_) {
    const std::string key(entry.first.str());
    if (entry.second.is_table()) {
      for (auto& [inner, texts] : section(key).flattened()) all[key + "." + inner] = texts;
    } else {
      for (const toml::node* value : values(key)) all[key].push_back(spelling(key, *value));
    }
  }
  return all;
}

std::vector<const toml::node*> TomlSection::values(std::string_view key) const {
  const toml::node* node = table_->get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> all;
  std::set<std::string> seen;
  for (const toml::node& value : *node->as_array()) {
    const std::string text = spelling(key, value);
    if (!seen.insert(text).second) refuse(key, fmt::format("lists {} twice.", text));
    all.push_back(&value);
  }
  if (all.empty()) refuse(key, "has no value.");
  return all;
}

std::string TomlSection::spelling(std::string_view key, const toml::node& value) const {
  if (const auto* text = value.as_string()) return text->get();
  if (const auto* flag = value.as_boolean()) return fmt::format("{}", flag->get());
  if (const auto* number = value.as_integer()) return fmt::format("{}", number->get());
  if (const auto* number = value.as_floating_point()) return fmt::format("{}", number->get());
  refuse(key, "takes numbers, true or false, or texts in quotes.");
}

}  // namespace ampsim::tuning::study
