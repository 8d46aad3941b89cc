#include "amp/load/spelling.hpp"

#include "expr/values/problem.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::amp {
namespace {

std::string_view advice_for(Spelling spelling) {
  switch (spelling) {
    case Spelling::AmbiguousComma:
      return "is ambiguous: its comma may group thousands or start the decimals. Pass "
             "--decimal-mark point or --decimal-mark comma, or give the column a FORMAT such as "
             "'ZZZ,ZZ9.99' or 'ZZZ.ZZ9,99'.";
    case Spelling::AmbiguousPoint:
      return "is ambiguous: its point may group thousands or start the decimals. Pass "
             "--decimal-mark point or --decimal-mark comma.";
    case Spelling::DecimalComma:
      return "has a decimal comma, where a point is expected. If all the file's numbers do, pass "
             "--decimal-mark comma.";
    case Spelling::DecimalPoint:
      return "has a decimal point, but --decimal-mark says that decimals follow a comma.";
    case Spelling::Fraction: return "is not a whole number. Use a DECIMAL column.";
    case Spelling::Exponent:
      return "has an exponent, which is how a spreadsheet shows a whole number that has lost "
             "digits. Save all its digits, or use a FLOAT column.";
    case Spelling::AmbiguousDate:
      return "is ambiguous: it does not show the order of day, month and year. Pass --date-order "
             "dmy, mdy or ymd, or give the column a FORMAT such as 'DD/MM/YYYY' or 'MM/DD/YYYY'.";
    case Spelling::ShortYear:
      return "is ambiguous: its year has two digits. Pass --first-year 1950 to read it as 1950 to "
             "2049.";
    case Spelling::TimeInDate: return "has a time of day. Use a TIMESTAMP column.";
    default: return {};
  }
}

expr::Problem problem_of(const Type& type) {
  if (type.is_numeric()) return expr::Problem::BadCharacter;
  if (type.id == TypeId::Date) return expr::Problem::InvalidDate;
  return type.id == TypeId::Time ? expr::Problem::InvalidTime : expr::Problem::InvalidTimestamp;
}

}  // namespace

Error error_for(Spelling spelling, std::string_view text, const plans::InputField& target) {
  const std::string shown = formats::excerpt(text);
  Error error = expr::error_for(problem_of(target.type), shown, target.type, target.name);
  std::string_view advice = advice_for(spelling);
  if (spelling == Spelling::Unknown && !target.type.is_numeric()) {
    advice = target.type.id == TypeId::Time
                 ? "is not a time of the form HH:MI:SS. For another form, give the column a FORMAT."
                 : "is not a date of the form YYYY-MM-DD. Save it as one, or give the column a "
                   "FORMAT that describes it.";
  }
  if (advice.empty()) return error;
  return {error.code(), fmt::format("'{}' {}", shown, advice)};
}

}  // namespace ampsim::amp
