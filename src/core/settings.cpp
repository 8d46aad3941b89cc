#include "core/settings.hpp"

#include <toml++/toml.h>

#include <array>
#include <charconv>
#include <cmath>
#include <variant>
#include <vector>

#include "core/curly_quotes.hpp"
#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"

namespace ampsim {
namespace {

struct ByteSize {
  uint64_t Settings::*member;
};

// A size that is worked out from the machine unless it is given.
using AutomaticSize = std::optional<uint64_t> Settings::*;

struct Key {
  std::string_view name;
  std::variant<ByteSize, AutomaticSize, std::string Settings::*, bool Settings::*,
               uint32_t Settings::*, SessionMode Settings::*>
      member;
};

const std::array kKeys{
    Key{"limits.spool", ByteSize{&Settings::spool_limit}},
    Key{"limits.memory", &Settings::memory_limit},
    Key{"limits.spill", &Settings::spill_limit},
    Key{"spill.folder", &Settings::spill_folder},
    Key{"log.enabled", &Settings::query_log},
    Key{"log.size", ByteSize{&Settings::query_log_size}},
    Key{"session.mode", &Settings::session_mode},
    Key{"session.cut_long_text", &Settings::cut_long_text},
    Key{"session.round_halfway_up", &Settings::round_halfway_up},
    Key{"optimizer.hash_join", &Settings::hash_join},
    Key{"optimizer.merge_join", &Settings::merge_join},
    Key{"optimizer.rowkey_join", &Settings::rowkey_join},
    Key{"optimizer.sliding_window_join", &Settings::sliding_window_join},
    Key{"optimizer.partitioned_spool", &Settings::partitioned_spool},
    Key{"optimizer.nested_join", &Settings::nested_join},
    Key{"optimizer.product_join", &Settings::product_join},
    Key{"optimizer.dynamic_partition_elimination", &Settings::dynamic_partition_elimination},
    Key{"optimizer.partition_contexts", &Settings::partition_contexts},
    Key{"optimizer.slice_rows", &Settings::slice_rows},
    Key{"optimizer.keep_hot_keys_local", &Settings::keep_hot_keys_local},
    Key{"optimizer.join_filters", &Settings::join_filters},
    Key{"optimizer.run_time_values", &Settings::run_time_values},
    Key{"optimizer.like_closure", &Settings::like_closure},
    Key{"optimizer.replan", &Settings::replan},
    Key{"optimizer.extrapolate_statistics", &Settings::extrapolate_statistics},
    Key{"optimizer.hashed_duplicate_check", &Settings::hashed_duplicate_check},
    Key{"optimizer.cost_hash_collisions", &Settings::cost_hash_collisions},
    Key{"optimizer.block_skipping", &Settings::block_skipping},
    Key{"optimizer.hash_join_memory", ByteSize{&Settings::hash_join_memory}},
    Key{"optimizer.early_qualify", &Settings::early_qualify},
    Key{"optimizer.range_join", &Settings::range_join},
    Key{"optimizer.fuse_local_steps", &Settings::fuse_local_steps},
};

bool is_second_choice(std::string_view value, std::string_view first, std::string_view second) {
  if (!same_name(value, first) && !same_name(value, second)) {
    fail(ErrorCode::BadSetting, "'{}' is neither {} nor {}.", value, first, second);
  }
  return same_name(value, second);
}

void assign(Settings& settings, ByteSize size, std::string_view value) {
  settings.*size.member = parse_byte_size(value);
}

void assign(Settings& settings, AutomaticSize member, std::string_view value) {
  settings.*member =
      same_name(value, "auto") ? std::nullopt : std::optional(parse_byte_size(value));
}

void assign(Settings& settings, std::string Settings::*member, std::string_view value) {
  settings.*member = value;
}

void assign(Settings& settings, bool Settings::*member, std::string_view value) {
  settings.*member = is_second_choice(value, "false", "true");
}

void assign(Settings& settings, uint32_t Settings::*member, std::string_view value) {
  uint32_t count = 0;
  if (std::from_chars(value.begin(), value.end(), count).ptr != value.end() || count == 0) {
    fail(ErrorCode::BadSetting, "'{}' is not a whole number above 0.", value);
  }
  settings.*member = count;
}

void assign(Settings& settings, SessionMode Settings::*member, std::string_view value) {
  settings.*member =
      is_second_choice(value, "teradata", "ansi") ? SessionMode::Ansi : SessionMode::Teradata;
}

std::string text_of(const toml::node& node, const std::string& key) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  fail(ErrorCode::BadSetting, "The setting {} takes a single value.", key);
}

void apply_table(Settings& settings, const toml::table& table, const std::string& prefix) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (const toml::table* inner = node.as_table()) {
      apply_table(settings, *inner, key + ".");
    } else {
      settings.set(key, text_of(node, key));
    }
  }
}

}  // namespace

void Settings::set(std::string_view key, std::string_view value) {
  std::vector<std::string> names;
  for (const Key& known : kKeys) {
    names.emplace_back(known.name);
    if (known.name != key) continue;
    try {
      return std::visit([&](auto member) { assign(*this, member, value); }, known.member);
    } catch (const Error& error) {
      fail(ErrorCode::BadSetting, "Bad value for {}: {}", key, error.what());
    }
  }
  fail(ErrorCode::BadSetting, "There is no setting '{}'.{}", key,
       suggest_nearest(key, names, true));
}

void Settings::apply_toml(std::string_view text, const std::string& origin) {
  try {
    apply_table(*this, toml::parse(text), "");
  } catch (const toml::parse_error& error) {
    const size_t line = error.source().begin.line;
    fail(ErrorCode::BadSetting, "{}, line {}: {}{}", origin, line, error.description(),
         curly_quote_advice(text, line));
  } catch (const Error& error) {
    fail(ErrorCode::BadSetting, "{}: {}", origin, error.what());
  }
}

uint64_t parse_byte_size(std::string_view text) {
  if (same_name(text, "unlimited")) return UINT64_MAX;
  double number = -1;
  std::string_view unit =
      text.substr(std::from_chars(text.begin(), text.end(), number).ptr - text.begin());
  if (unit.starts_with(' ')) unit.remove_prefix(1);
  for (const std::string_view known : {"B", "KB", "MB", "GB", "TB"}) {
    const bool matches = unit.empty() || same_name(unit, known);
    if (matches && number >= 0 && number < std::ldexp(1, 64)) return static_cast<uint64_t>(number);
    number *= 1024;
  }
  fail(ErrorCode::BadSetting, "'{}' is not a size such as 64MB or 2GB.", text);
}

}  // namespace ampsim
