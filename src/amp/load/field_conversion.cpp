#include "amp/load/field_conversion.hpp"

#include "core/text.hpp"
#include "core/vector_builder.hpp"
#include "expr/values/parse.hpp"
#include "expr/values/text_cursor.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::amp {
namespace {

using formats::Field;

// The work on one batch. Plain spellings are read as such whatever the FORMAT, since that is how
// `export` writes them.
class ColumnConversion {
 public:
  ColumnConversion(std::span<const Field> fields, const plans::InputField& target,
                   std::vector<BadValue>& bad)
      : fields_(fields), target_(target), bad_(bad) {}

  Vector operator()(FieldDictionary& dictionary) {
    for (uint32_t row = 0; row < fields_.size(); ++row) {
      if (formats::is_null(fields_[row])) [[unlikely]]
        take_as_null(row);
    }
    const std::optional<Vector> coded = dictionary.encode(fields_, target_);
    return coded ? coded->with_nulls(left_out_) : parse(fields_);
  }

  Vector operator()(std::monostate) {
    for (uint32_t row = 0; row < fields_.size(); ++row) {
      if (expr::trim_blanks(fields_[row]).empty()) take_as_null(row);
    }
    return parse(fields_).narrowed();
  }

  Vector operator()(const NumberSpeller& speller) {
    TextPoolBuilder respelled;
    std::string plain;
    const std::vector<uint32_t> rows =
        read_unusual(speller.find_unusual(fields_), [&](std::string_view text) {
          const Spelling spelling = speller.respell(text, plain);
          if (spelling == Spelling::Clear) respelled.add(plain);
          return spelling;
        });
    if (rows.empty()) return parse(fields_).narrowed();
    std::vector<Field> fields(fields_.begin(), fields_.end());
    for (size_t index = 0; index < rows.size(); ++index) fields[rows[index]] = respelled[index];
    return parse(fields).narrowed();
  }

  Vector operator()(const MomentSpeller& speller) {
    const std::vector<uint32_t> unusual = speller.find_unusual(fields_);
    if (unusual.empty()) return parse(fields_).narrowed();
    Buffer<int64_t> values(unusual.size(), 0);
    size_t count = 0;
    const std::vector<uint32_t> rows = read_unusual(unusual, [&](std::string_view text) {
      const Spelling spelling = speller.read(text, values[count]);
      count += spelling == Spelling::Clear ? 1 : 0;
      return spelling;
    });
    if (rows.empty()) return parse(fields_).narrowed();
    Selection chosen = consecutive_rows(0, fields_.size());
    for (uint32_t index = 0; index < rows.size(); ++index) {
      leave_out(rows[index]);
      chosen[rows[index]] = fields_.size() + index;
    }
    const std::vector<Vector> both{parse(fields_), Vector(values).with_tight_range()};
    return concatenate(both).select(chosen).with_tight_range().narrowed();
  }

 private:
  // Gives the rows that `read` understood, and leaves out the others.
  template <class Read>
  std::vector<uint32_t> read_unusual(const std::vector<uint32_t>& rows, const Read& read) {
    std::vector<uint32_t> understood;
    for (const uint32_t row : rows) {
      const std::string_view text = expr::trim_blanks(fields_[row]);
      if (text.empty()) {
        take_as_null(row);
      } else if (const Spelling spelling = read(text); spelling == Spelling::Clear) {
        understood.push_back(row);
      } else {
        leave_out(row);
        reject(row, error_for(spelling, text, target_));
      }
    }
    return understood;
  }

  void leave_out(uint32_t row) {
    if (left_out_.empty()) left_out_ = Flags(fields_.size(), 0);
    left_out_[row] = 1;
  }

  void take_as_null(uint32_t row) {
    leave_out(row);
    if (target_.nullable) return;
    const std::string_view advice =
        target_.type.is_character() ? R"( Empty text is written "".)" : "";
    reject(row, {ErrorCode::NullInNotNullColumn,
                 fmt::format("An empty field is NULL, and the column is NOT NULL.{}", advice)});
  }

  void reject(uint32_t row, Error error) {
    if (!is_valid_utf8(fields_[row])) {
      error = {ErrorCode::Untranslatable,
               fmt::format("'{}' is not UTF-8. Name the file's encoding, as in --encoding "
                           "WINDOWS-1252.",
                           formats::excerpt(fields_[row]))};
    }
    bad_.push_back({row, std::move(error)});
  }

  Vector parse(std::span<const Field> fields) {
    expr::CastOptions options = target_.conversion;
    options.format.clear();
    const expr::Converted converted = expr::parse_column(fields, left_out_, target_.type, options);
    for (uint32_t row = 0; row < converted.problems.size(); ++row) {
      if (converted.problems[row] == expr::Problem::None) continue;
      reject(row, expr::error_for(converted.problems[row], formats::excerpt(fields_[row]),
                                  target_.type, target_.name));
    }
    return converted.values;
  }

  std::span<const Field> fields_;
  const plans::InputField& target_;
  std::vector<BadValue>& bad_;
  Flags left_out_;
};

}  // namespace

FieldConverter::FieldConverter(const plans::InputField& target, const plans::Notation& notation,
                               char delimiter)
    : target_(target) {
  if (target.type.representation() == Representation::Text) {
    reader_.emplace<FieldDictionary>();
  } else if (target.type.is_numeric()) {
    reader_.emplace<NumberSpeller>(target, notation.decimal_mark, delimiter);
  } else if (target.type.id != TypeId::Interval) {
    reader_.emplace<MomentSpeller>(target, notation);
  }
}

Vector FieldConverter::convert(std::span<const Field> fields, std::vector<BadValue>& bad) {
  return std::visit(ColumnConversion(fields, target_, bad), reader_);
}

}  // namespace ampsim::amp
