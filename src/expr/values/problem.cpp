#include "expr/values/problem.hpp"

#include "core/text.hpp"

namespace ampsim::expr {
namespace {

constexpr size_t kQuotedCharacters = 60;

struct Explanation {
  ErrorCode code;
  ErrorCode code_in_column;
  const char* heading;
  const char* relation;  // Stands between the value and the type.
};

Explanation explanation_of(Problem problem) {
  using enum ErrorCode;
  constexpr const char* kIsNot = "is not a valid";
  constexpr const char* kExceeds = "does not fit";
  switch (problem) {
    case Problem::Overflow:
      return {NumericOverflow, NumericOverflowInColumn, "Numeric overflow", kExceeds};
    case Problem::InvalidDate: return {InvalidDate, InvalidDateInColumn, "Invalid date", kIsNot};
    case Problem::InvalidTime: return {InvalidTime, InvalidTime, "Invalid time", kIsNot};
    case Problem::InvalidTimestamp:
      return {InvalidTimestamp, InvalidTimestamp, "Invalid timestamp", kIsNot};
    case Problem::InvalidInterval:
      return {BadCharacter, BadCharacterInColumn, "Invalid interval", kIsNot};
    case Problem::IntervalOverflow:
      return {IntervalOverflow, IntervalOverflow, "Interval field overflow", kExceeds};
    case Problem::TooLong:
      return {Truncation, Truncation, "Right truncation of string data", kExceeds};
    case Problem::Untranslatable:
      return {Untranslatable, Untranslatable, "Untranslatable character",
              "is not UTF-8, or is outside the character set of"};
    default: return {BadCharacter, BadCharacterInColumn, "Bad character", kIsNot};
  }
}

std::string quotable(std::string_view value) {
  const std::string_view shown = first_characters(value, kQuotedCharacters);
  std::string text(shown);
  if (!is_valid_utf8(text)) {
    std::replace_if(
        text.begin(), text.end(), [](char byte) { return (byte & 0x80) != 0; }, '?');
  }
  return shown.size() < value.size() ? text + "..." : text;
}

}  // namespace

Error error_for(Problem problem, std::string_view value, const Type& target,
                std::string_view column) {
  const Explanation explanation = explanation_of(problem);
  const std::string place = column.empty() ? "" : fmt::format(" for column {}", column);
  return {column.empty() ? explanation.code : explanation.code_in_column,
          fmt::format("{}{}: '{}' {} {}.", explanation.heading, place, quotable(value),
                      explanation.relation, target.name())};
}

void Converted::reject(size_t row, Problem problem, size_t rows) {
  if (problems.empty()) problems = Buffer<Problem>(rows, Problem::None);
  problems[row] = problem;
}

void Converted::finish(const Vector& converted, const Flags& nulls) {
  Flags rejected;
  if (!problems.empty()) {
    rejected = Flags(problems.size());
    for (size_t row = 0; row < problems.size(); ++row)
      rejected[row] = problems[row] != Problem::None;
  }
  values = converted.with_nulls(either_null(nulls, rejected));
}

}  // namespace ampsim::expr
