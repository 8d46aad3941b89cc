#include "tuning/advise/guards.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "core/nearest_name.hpp"
#include "core/readable.hpp"
#include "core/settings.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning {
namespace {

constexpr std::string_view kAnyFinding = "any";
// As a guard it holds for tables of any size, since those in CI are small.
constexpr std::string_view kProductJoin = "product-join";
constexpr std::string_view kGuardedFigures[]{"skew", "spool", "io", "cpu"};

double limit_of(const std::string& figure, const std::string& text) {
  if (figure == "spool") return static_cast<double>(parse_byte_size(text));
  double most = -1;
  const char* end = text.data() + text.size() - (figure == "skew" && text.ends_with('%') ? 1 : 0);
  const bool is_number = std::from_chars(text.data(), end, most).ptr == end;
  if (!is_number || !std::isfinite(most) || most < 0 || (figure == "skew" && most > 100)) {
    fail(ErrorCode::BadSetting, "{} takes a number{}, not '{}'.", figure,
         figure == "skew" ? " from 0 to 100" : "", text);
  }
  return most;
}

struct Reading {
  double value = 0;
  std::string phrase;
};

Reading read_figure(const std::string& figure, const advise::Execution& execution,
                    uint32_t amp_count) {
  const Figures& figures = execution.result.figures;
  if (figure == "skew") {
    const double skew = advise::work_skew(execution, amp_count);
    return {skew, fmt::format("has a skew of {:.0f}%", skew)};
  }
  if (figure == "cpu") {
    return {figures.amp_cpu_seconds,
            "takes " + readable_seconds(figures.amp_cpu_seconds) + " of CPU"};
  }
  const auto io = static_cast<double>(figures.io_count);
  if (figure == "io") return {io, "takes " + readable_count(io, "I/O")};
  if (execution.failed_with(ErrorCode::NoSpoolSpace)) return {INFINITY, "runs out of spool"};
  const auto spool = static_cast<double>(figures.spool_bytes);
  return {spool, "takes " + readable_bytes(spool) + " of spool"};
}

}  // namespace

void Guards::add(const std::string& list) {
  std::vector<std::string> known{std::string(kAnyFinding), std::string(advise::kOutOfSpool),
                                 std::string(advise::kPrimaryIndex)};
  for (const advise::Rule& rule : advise::rules()) known.emplace_back(rule.kind);
  std::istringstream items(list + ",");
  for (std::string item; std::getline(items >> std::ws, item, ',');) {
    const size_t equals = item.find('=');
    const std::string name = item.substr(0, equals);
    const bool is_figure = std::ranges::count(kGuardedFigures, name) > 0;
    if (is_figure && equals != std::string::npos) {
      limits_.push_back({item, name, limit_of(name, item.substr(equals + 1))});
    } else if (is_figure) {
      fail(ErrorCode::BadSetting, "{0} needs a limit, as in {0}=40.", name);
    } else if (std::ranges::count(known, item) > 0) {
      kinds_.push_back(item);
    } else {
      known.insert(known.end(), std::begin(kGuardedFigures), std::end(kGuardedFigures));
      fail(ErrorCode::BadSetting, "There is no guard '{}'.{}", item,
           suggest_nearest(name, known, true));
    }
  }
}

std::vector<std::string> Guards::broken_by(const advise::Execution& execution,
                                           uint32_t amp_count) const {
  std::vector<std::string> breaches;
  const auto add = [&](std::string_view guard, const std::string& phrase) {
    breaches.push_back(fmt::format("{}: query {} {}.", guard, execution.result.query_id, phrase));
  };
  for (const Limit& limit : limits_) {
    const Reading reading = read_figure(limit.figure, execution, amp_count);
    if (reading.value > limit.most) add(limit.spelling, reading.phrase);
  }
  if (std::ranges::count(kinds_, kProductJoin) == 0) return breaches;
  for (const advise::JoinFact& join : advise::joins_of(execution, amp_count)) {
    if (join.is_product())
      add(kProductJoin, fmt::format("has a product join in step {}", join.step));
  }
  return breaches;
}

std::vector<std::string> Guards::broken_by(const Finding& finding) const {
  // A ranking of indexes that changes nothing is an answer, not a trouble.
  if (finding.kind == advise::kPrimaryIndex && !finding.fix) return {};
  for (const std::string& kind : kinds_) {
    if (kind == kAnyFinding || (kind == finding.kind && kind != kProductJoin)) {
      return {
          fmt::format("{}: query {} has the finding {}.", kind, finding.query_id, finding.kind)};
    }
  }
  return {};
}

}  // namespace ampsim::tuning
