#include "amp/load/number_speller.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "expr/values/text_cursor.hpp"

namespace ampsim::amp {
namespace {

using plans::DecimalMark;

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kGroupDigits = 3;

// Digits after an optional minus sign, and if allowed points among them. It tests eight bytes at
// once, and so reads into the padding after the field.
bool is_plain_number(std::string_view text, bool allow_point) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kEachByte = 0x0101010101010101;
  constexpr uint64_t kTopBits = 0x80 * kEachByte;
  if (text.empty() || !expr::is_digit(text.back())) return false;
  text.remove_prefix(text.front() == '-' ? 1 : 0);
  uint64_t others = 0;
  for (size_t position = 0; position < text.size(); position += 8) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + position, 8);
    const auto exceeds = [](uint64_t bytes, uint64_t limit) {
      return ((bytes & ~kTopBits) + (0x7F - limit) * kEachByte) | bytes;
    };
    uint64_t odd = exceeds(word ^ ('0' * kEachByte), 9);
    if (allow_point) odd &= exceeds(word ^ ('.' * kEachByte), 0);
    others |= odd & (kTopBits >> (8 * (8 - std::min<size_t>(8, text.size() - position))));
  }
  return others == 0;
}

bool ends_like_a_group(std::string_view text) {
  return text.size() > kGroupDigits && text[text.size() - kGroupDigits - 1] == '.';
}

bool take_group_separator(expr::TextCursor& cursor, char mark) {
  for (const std::string_view separator : {mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F"}) {
    if (!cursor.rest().starts_with(separator)) continue;
    cursor = expr::TextCursor(cursor.rest().substr(separator.size()));
    return true;
  }
  return false;
}

// An unsigned number as it reads with one decimal mark.
struct Reading {
  std::string_view whole;  // With its separators.
  std::string_view fraction;
  std::string_view exponent;  // From its E on.
};

std::optional<Reading> read_with_mark(std::string_view text, char mark) {
  expr::TextCursor cursor(text);
  const std::string_view leading = cursor.take_digits();
  const bool may_group = !leading.empty() && leading.size() <= kGroupDigits && leading[0] != '0';
  while (may_group && take_group_separator(cursor, mark)) {
    if (cursor.take_digits().size() != kGroupDigits) return {};
  }
  Reading reading{text.substr(0, text.size() - cursor.rest().size())};
  if (cursor.take(mark)) reading.fraction = cursor.take_digits();
  if (leading.empty() && reading.fraction.empty()) return {};
  reading.exponent = cursor.rest();
  if (reading.whole == leading && cursor.take('E')) {
    cursor.take_sign();
    if (cursor.take_digits().empty()) return {};
  }
  if (!cursor.at_end()) return {};
  return reading;
}

}  // namespace

NumberSpeller::NumberSpeller(const plans::InputField& target, DecimalMark mark, char delimiter)
    : is_integer_(target.type.is_integer()),
      mark_(mark),
      refuses_point_(mark == DecimalMark::Comma) {
  const std::string& format = target.conversion.format;
  if (!format.empty()) picture_.emplace(format, target.type);
  if (mark != DecimalMark::Unknown) return;

  const bool holds_thousandths = target.type.id == TypeId::Float || target.type.scale >= 3;
  if (picture_ && picture_->has_decimal_comma()) {
    mark_ = DecimalMark::Comma;
    // `export` writes a point whatever the FORMAT.
    doubts_point_ = holds_thousandths;
    return;
  }
  if (format.find_first_of(",Gg") != kNone) mark_ = DecimalMark::Point;
  // Spreadsheets save with semicolons or tabs where the decimal mark is a comma. Semicolons
  // are rare otherwise, so there even a column of thousandths is in doubt.
  const bool may_be_continental =
      (delimiter == ';' || delimiter == '\t') && mark_ == DecimalMark::Unknown;
  doubts_point_ = is_integer_ || (may_be_continental && (delimiter == ';' || !holds_thousandths));
}

std::vector<uint32_t> NumberSpeller::find_unusual(std::span<const std::string_view> fields) const {
  std::vector<uint32_t> rows;
  const bool allow_point = !is_integer_ && !refuses_point_;
  const bool point_may_group = allow_point && (doubts_point_ || mark_ == DecimalMark::Comma);
  for (uint32_t row = 0; row < fields.size(); ++row) {
    const std::string_view text = fields[row];
    if (!is_plain_number(text, allow_point) || (point_may_group && ends_like_a_group(text)))
        [[unlikely]] {
      rows.push_back(row);
    }
  }
  return rows;
}

Spelling NumberSpeller::respell(std::string_view text, std::string& plain) const {
  constexpr std::string_view kTypographicMinus = "\u2212";
  plain.clear();
  if (text.starts_with(kTypographicMinus)) {
    plain = "-";
    text.remove_prefix(kTypographicMinus.size());
  }
  // Signs and symbols stand around the digits.
  const size_t begin = text.find_first_of("0123456789.,");
  if (begin == kNone) return Spelling::Unknown;
  const size_t end = text.find_last_of("0123456789.,") + 1;
  plain += text.substr(0, begin);
  const std::string_view suffix = text.substr(end);
  const bool is_bare = suffix.empty() ? plain.empty() || plain == "-" || plain == "+"
                                      : plain.empty() && suffix == "-";
  if (!is_bare && !picture_) return Spelling::Unknown;

  const size_t prefix_size = plain.size();
  const std::string_view digits = text.substr(begin, end - begin);
  const Spelling spelling = respell_digits(digits, plain);
  if (spelling == Spelling::Clear && is_bare) {
    plain.insert(0, suffix);
    return spelling;
  }
  if (spelling == Spelling::Unknown && picture_ && digits.find_first_of(".,Ee") == kNone) {
    // The FORMAT may put its own characters among the digits: 555-0199.
    plain.resize(prefix_size);
    plain += digits;
  } else if (spelling != Spelling::Clear) {
    return spelling;
  }
  plain += suffix;
  plain = picture_->strip(plain);
  return Spelling::Clear;
}

Spelling NumberSpeller::respell_digits(std::string_view text, std::string& plain) const {
  const bool has_comma = text.find(',') != kNone;
  const std::optional<Reading> by_point = read_with_mark(text, '.');
  const std::optional<Reading> by_comma = read_with_mark(text, ',');
  if (by_comma && !has_comma && text.find('.') != kNone) {
    const bool is_doubted = by_point ? doubts_point_ : mark_ == DecimalMark::Unknown;
    if (is_doubted) return Spelling::AmbiguousPoint;
  }
  // 1,5 has one meaning by itself, but gives a second to every 1.234 in its file.
  if (by_comma && has_comma && mark_ == DecimalMark::Unknown) return Spelling::AmbiguousComma;
  if (by_comma && has_comma && mark_ == DecimalMark::Point && !by_point) {
    return Spelling::DecimalComma;
  }
  if (by_point && !by_comma && refuses_point_) return Spelling::DecimalPoint;

  const bool takes_comma = mark_ == DecimalMark::Comma && (by_comma || has_comma);
  const std::optional<Reading>& reading = takes_comma ? by_comma : by_point;
  if (!reading) return Spelling::Unknown;
  if (is_integer_ && !reading->exponent.empty()) return Spelling::Exponent;
  if (is_integer_ && reading->fraction.find_first_not_of('0') != kNone) return Spelling::Fraction;
  std::copy_if(reading->whole.begin(), reading->whole.end(), std::back_inserter(plain),
               expr::is_digit);
  if (!reading->fraction.empty()) plain.append(".").append(reading->fraction);
  plain += reading->exponent;
  return Spelling::Clear;
}

}  // namespace ampsim::amp
