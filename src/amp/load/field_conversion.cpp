#include "amp/load/field_conversion.hpp"

#include "amp/load/spelling.hpp"
#include "core/text.hpp"
#include "core/vector_builder.hpp"
#include "expr/values/parse.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::amp {
namespace {

using formats::Field;

Error error_for(expr::Problem problem, Field text, const plans::InputField& target) {
  if (!is_valid_utf8(text)) {
    return {ErrorCode::Untranslatable,
            fmt::format("'{}' is not UTF-8. Convert the file, for example with iconv -f "
                        "WINDOWS-1252 -t UTF-8.",
                        formats::excerpt(text))};
  }
  return expr::error_for(problem, formats::excerpt(text), target.type, target.name);
}

Error error_for(Spelling spelling, Field text, const plans::InputField& target) {
  const auto error = [&](ErrorCode code, std::string_view reason) {
    return Error(code, fmt::format("'{}' {}", formats::excerpt(text), reason));
  };
  switch (spelling) {
    case Spelling::AmbiguousComma:
      return error(ErrorCode::BadCharacterInColumn,
                   "is ambiguous: its comma may group thousands or start the decimals. Write "
                   "decimals after a point; for thousands, give the column a FORMAT such as "
                   "'ZZZ,ZZ9'.");
    case Spelling::AmbiguousPoint:
      return error(ErrorCode::BadCharacterInColumn,
                   "is ambiguous in an integer column: its point may group thousands or start the "
                   "decimals. Write the digits alone, or use a DECIMAL column.");
    case Spelling::Fraction:
      return error(ErrorCode::BadCharacterInColumn, "is not a whole number. Use a DECIMAL column.");
    case Spelling::AmbiguousDate:
      return error(ErrorCode::InvalidDateInColumn,
                   "is ambiguous: it does not show the order of day, month and year. Write "
                   "YYYY-MM-DD, or give the column a FORMAT such as 'DD/MM/YYYY' or 'MM/DD/YYYY'.");
    default:
      if (target.type.is_numeric()) return error_for(expr::Problem::BadCharacter, text, target);
      return error(ErrorCode::InvalidDateInColumn,
                   "is not a date of the form YYYY-MM-DD. For another form, give the column a "
                   "FORMAT such as 'DD-MMM-YYYY'.");
  }
}

class FieldConverter {
 public:
  FieldConverter(std::span<const Field> fields, const plans::InputField& target,
                 std::vector<BadValue>& bad)
      : fields_(fields), target_(target), bad_(bad) {}

  Vector convert_text(FieldDictionary& dictionary) {
    for (uint32_t row = 0; row < fields_.size(); ++row) {
      if (formats::is_null(fields_[row])) [[unlikely]]
        take_as_null(row);
    }
    const std::optional<Vector> coded = dictionary.encode(fields_, target_);
    return coded ? coded->with_nulls(nulls_) : parse(nulls_, {});
  }

  // Plain spellings are read as such whatever the FORMAT, since that is how `export` writes them.
  Vector convert_scalars() {
    const std::string& format = target_.conversion.format;
    std::vector<uint32_t> formatted_rows;
    for (const UnclearField& field : find_unclear_fields(fields_, target_.type, format)) {
      if (field.spelling == Spelling::Blank) {
        take_as_null(field.row);
        continue;
      }
      leave_out(field.row);
      if (field.spelling == Spelling::NeedsFormat && !format.empty()) {
        formatted_rows.push_back(field.row);
      } else {
        bad_.push_back({field.row, error_for(field.spelling, fields_[field.row], target_)});
      }
    }
    const Vector plain = parse(nulls_, {});
    return formatted_rows.empty() ? plain : with_formatted_rows(plain, formatted_rows);
  }

 private:
  void leave_out(uint32_t row) {
    if (nulls_.empty()) nulls_ = Flags(fields_.size(), 0);
    nulls_[row] = 1;
  }

  void take_as_null(uint32_t row) {
    leave_out(row);
    if (target_.nullable) return;
    const std::string_view advice =
        target_.type.is_character() ? R"( Empty text is written "".)" : "";
    bad_.push_back(
        {row, Error(ErrorCode::NullInNotNullColumn,
                    fmt::format("An empty field is NULL, and the column is NOT NULL.{}", advice))});
  }

  Vector parse(const Flags& left_out, const std::string& format) {
    expr::CastOptions options = target_.conversion;
    options.format = format;
    const expr::Converted converted = expr::parse_column(fields_, left_out, target_.type, options);
    for (uint32_t row = 0; row < converted.problems.size(); ++row) {
      if (converted.problems[row] == expr::Problem::None) continue;
      bad_.push_back({row, error_for(converted.problems[row], fields_[row], target_)});
    }
    return converted.values;
  }

  Vector with_formatted_rows(const Vector& plain, std::span<const uint32_t> rows) {
    Flags others(fields_.size(), 1);
    Selection chosen = consecutive_rows(0, fields_.size());
    for (const uint32_t row : rows) {
      others[row] = 0;
      chosen[row] += fields_.size();
    }
    const std::vector<Vector> both{plain, parse(others, target_.conversion.format)};
    return concatenate(both).select(chosen);
  }

  std::span<const Field> fields_;
  const plans::InputField& target_;
  std::vector<BadValue>& bad_;
  Flags nulls_;
};

}  // namespace

Vector convert_fields(std::span<const Field> fields, const plans::InputField& target,
                      FieldDictionary& dictionary, std::vector<BadValue>& bad) {
  FieldConverter converter(fields, target, bad);
  if (target.type.representation() == Representation::Text)
    return converter.convert_text(dictionary);
  return converter.convert_scalars().narrowed();
}

}  // namespace ampsim::amp
