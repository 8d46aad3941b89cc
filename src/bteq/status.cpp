#include "bteq/status.hpp"

#include <vector>

#include "bteq/words.hpp"

namespace ampsim::bteq {
namespace {

constexpr int kMaxConditionDepth = 100;

bool read_comparison(Words& words, const Status& status) {
  const uint64_t left = status.read_value(words);
  const auto right = [&] { return status.read_value(words); };
  for (const std::string_view unequal : {"<>", "!=", "^=", "~=", "NE"}) {
    if (words.accept(unequal)) return left != right();
  }
  if (words.accept("<=") || words.accept("LE")) return left <= right();
  if (words.accept(">=") || words.accept("GE")) return left >= right();
  if (words.accept("<") || words.accept("LT")) return left < right();
  if (words.accept(">") || words.accept("GT")) return left > right();
  if (words.accept("=") || words.accept("EQ")) return left == right();
  words.fail_expecting("a comparison such as = or <>");
}

bool read_alternatives(Words& words, const Status& status, int depth);

bool read_check(Words& words, const Status& status, int depth) {
  if (depth > kMaxConditionDepth) words.fail_expecting("a less deeply nested condition");
  if (words.accept("NOT")) return !read_check(words, status, depth + 1);
  if (!words.accept("(")) return read_comparison(words, status);
  const bool holds = read_alternatives(words, status, depth + 1);
  words.expect(")");
  return holds;
}

bool read_alternatives(Words& words, const Status& status, int depth) {
  bool any = false;
  do {
    bool all = read_check(words, status, depth);
    while (words.accept("AND")) all &= read_check(words, status, depth);
    any |= all;
  } while (words.accept("OR"));
  return any;
}

std::vector<uint64_t> read_codes(Words& words) {
  // UNKNOWN stands for the codes that BTEQ has no severity for, and here every code has one.
  if (words.accept("UNKNOWN")) return {};
  const bool parenthesised = words.accept("(");
  std::vector<uint64_t> codes{words.number()};
  while (words.accept(",") || words.at_number()) codes.push_back(words.number());
  if (parenthesised) words.expect(")");
  return codes;
}

}  // namespace

int default_severity(ErrorCode code) {
  if (code == kNotLoggedOn) return 2;
  return code >= ErrorCode::Storage ? kSevereError : kUserError;
}

uint64_t Status::read_value(Words& words) const {
  if (words.at_number()) return words.number();
  if (words.accept("ERRORCODE")) return error_code;
  if (words.accept("ACTIVITYCOUNT")) return activity_count;
  if (words.accept("ERRORLEVEL")) return error_level;
  if (words.accept("SYSTEMRETURNCODE")) return system_return_code;
  words.fail_expecting("ERRORCODE, ERRORLEVEL, ACTIVITYCOUNT, SYSTEMRETURNCODE or a number");
}

bool Status::read_condition(Words& words) const {
  return read_alternatives(words, *this, 0);
}

uint64_t Severities::of(ErrorCode code) const {
  if (!enabled_) return 0;
  const auto found = by_code_.find(static_cast<uint64_t>(code));
  return found == by_code_.end() ? default_severity(code) : found->second;
}

void Severities::assign(Words& words) {
  if (is_one_of(words.peek(), {"ON", "OFF"})) {
    enabled_ = words.on_or_off();
    return;
  }
  do {
    const std::vector<uint64_t> codes = read_codes(words);
    words.expect("SEVERITY");
    const uint64_t severity = words.number();
    for (const uint64_t code : codes) by_code_[code] = severity;
  } while (words.accept(","));
}

}  // namespace ampsim::bteq
