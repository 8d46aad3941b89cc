#include "cli/arguments.hpp"

#include <charconv>
#include <cmath>
#include <utility>

#include "core/error.hpp"

namespace ampsim::cli {
namespace {

template <class Target>
Take take_once(Target& target) {
  return [&target, is_taken = false](const std::string& text) mutable {
    if (std::exchange(is_taken, true)) fail(ErrorCode::BadSetting, "give it only once");
    target = text;
  };
}

template <class Number>
std::optional<Number> number_in(const std::string& text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [reached, problem] = std::from_chars(text.data(), end, number);
  if (problem != std::errc() || reached != end) return std::nullopt;
  return number;
}

}  // namespace

Take into(std::string& target) {
  return take_once(target);
}

Take into(std::optional<std::string>& target) {
  return take_once(target);
}

Take into(std::vector<std::string>& target) {
  return [&target](const std::string& text) { target.push_back(text); };
}

uint64_t whole_number(const std::string& text, uint64_t least, uint64_t most) {
  const std::optional<uint64_t> number = number_in<uint64_t>(text);
  if (!number || *number < least || *number > most) {
    fail(ErrorCode::BadSetting, "'{}' is not a whole number from {} to {}", text, least, most);
  }
  return *number;
}

double positive_number(const std::string& text) {
  const std::optional<double> number = number_in<double>(text);
  if (!number || !std::isfinite(*number) || *number <= 0) {
    fail(ErrorCode::BadSetting, "'{}' is not a number above 0", text);
  }
  return *number;
}

std::pair<std::string, std::string> assignment(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == text.npos) {
    fail(ErrorCode::BadSetting, "'{}' is not of the form NAME=VALUE", text);
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

void Arguments::required(std::string spelling, std::string help, Take take) {
  arguments_.push_back({std::move(spelling), std::move(help), std::move(take), true});
}

void Arguments::optional(std::string spelling, std::string help, Take take) {
  arguments_.push_back({std::move(spelling), std::move(help), std::move(take), false});
}

void Arguments::flag(std::string name, std::string help, bool& target, bool value) {
  optional(std::move(name), std::move(help),
           [&target, value](const std::string&) { target = value; });
}

}  // namespace ampsim::cli
