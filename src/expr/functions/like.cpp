#include "expr/functions/like_pattern.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"

namespace ampsim::expr {
namespace {

bool has_constant_pattern(const Expression& call) {
  return std::all_of(call.arguments.begin() + 1, call.arguments.end(), [](const Expression& part) {
    return part.is_constant() && !part.value.is_null();
  });
}

// A pattern that ends in a plain character and % cannot tell whether blanks follow the text.
bool ignores_padding(const Expression& call) {
  if (call.arguments.size() > 2 || !has_constant_pattern(call)) return false;
  const std::string& pattern = call.arguments[1].value.text();
  const size_t last = pattern.find_last_not_of('%');
  return pattern.ends_with('%') && last != pattern.npos && pattern[last] != ' ' &&
         pattern[last] != '_';
}

bool is_case_blind(const Expression& call) {
  return collation_of(std::span(call.arguments).first(2)) == Collation::CaseBlind;
}

LikePattern constant_pattern(const Expression& call) {
  std::optional<std::string_view> escape;
  if (call.arguments.size() > 2) escape = call.arguments[2].value.text();
  return {call.arguments[1].value.text(), escape, is_case_blind(call)};
}

Expression type_like(Expression call) {
  if (!ignores_padding(call)) convert_argument(call, 0, Takes::Text);
  if (has_constant_pattern(call)) constant_pattern(call);  // A bad escape fails now.
  return typed(std::move(call), kBoolean);
}

PreparedKernel prepare_like(const Expression& call) {
  if (has_constant_pattern(call)) {
    return [pattern = constant_pattern(call)](const Call& values) {
      return Vector::of_flags(pattern.matches(values.arguments[0]));
    };
  }
  return [case_blind = is_case_blind(call)](const Call& values) {
    return map_rows(values, [&](std::string_view text, std::string_view pattern,
                                std::optional<std::string_view> escape) {
      return LikePattern(pattern, escape, case_blind).matches(text);
    });
  };
}

bool can_fail_matching(const Expression& call) {
  return call.arguments.size() > 2 && !has_constant_pattern(call);
}

}  // namespace

std::vector<Function> like_functions() {
  using enum Takes;
  return {
      {"like",
       {UnpaddedText, Text, optional(Text)},
       type_like,
       prepare_like,
       {.can_fail = can_fail_matching}},
  };
}

}  // namespace ampsim::expr
