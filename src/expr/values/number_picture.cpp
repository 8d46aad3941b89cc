#include "expr/values/number_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/limits.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::expr {
namespace {

constexpr size_t kNowhere = std::string::npos;
constexpr std::string_view kSymbols = "+-$";
constexpr std::string_view kInsertions = ",/:%B-";

bool is_among(char character, std::string_view characters) {
  return characters.find(character) != kNowhere;
}

bool is_digit_position(char character) {
  return character == '9' || character == 'Z';
}

char shown(char symbol, bool negative) {
  if (symbol == '$') return symbol;
  if (negative) return '-';
  return symbol == '+' ? '+' : ' ';
}

char inserted(char character) {
  return character == 'B' ? ' ' : character;
}

[[noreturn]] void fail_phrase(std::string_view phrase) {
  fail(ErrorCode::BadFormat, "Invalid FORMAT string '{}' for a number.", phrase);
}

// '-(3)9' becomes '---9'. I and F stand for the type's whole and fractional digits.
std::string write_out_repeats(std::string_view phrase, const Type& type) {
  std::string picture;
  for (TextCursor cursor(phrase); !cursor.at_end();) {
    char character = ascii_upper(cursor.take_byte());
    if (character == 'D') character = '.';
    if (character == 'L') character = '$';
    if (character == ' ') character = 'B';
    if (!is_among(character, "9Z+-$,/:%B.VEG")) fail_phrase(phrase);
    int count = 1;
    if (cursor.take('(')) {
      if (cursor.take('I')) {
        count = whole_digits(type);
      } else if (cursor.take('F')) {
        count = type.scale;
      } else if (!cursor.take_number(count, 1, 2)) {
        fail_phrase(phrase);
      }
      if (!cursor.take(')')) fail_phrase(phrase);
    }
    picture.append(count, character);
  }
  return picture;
}

std::string split_off(std::string& picture, size_t position) {
  if (position == kNowhere) return {};
  std::string tail = picture.substr(position);
  picture.resize(position);
  return tail;
}

// Its last comma cannot group thousands: a point comes before it, or not three digits after it.
bool shows_decimal_comma(std::string_view picture, const Type& type) {
  const size_t comma = picture.find_last_of(",.V");
  if (comma == kNowhere || picture[comma] != ',' || picture.find(',') != comma) return false;
  if (type.scale == 0 && type.id != TypeId::Float) return false;
  const auto digits = std::count_if(picture.begin() + comma, picture.end(), is_digit_position);
  return digits > 0 && (digits != 3 || picture.find('.') < comma);
}

void exchange_points_and_commas(std::string& text) {
  for (char& character : text) {
    if (character == '.' || character == ',') character = character == '.' ? ',' : '.';
  }
}

void group_thousands(std::string& whole) {
  if (std::erase(whole, 'G') == 0) return;
  const int first_digit = !whole.empty() && is_among(whole.front(), kSymbols) ? 1 : 0;
  for (int position = static_cast<int>(whole.size()) - 3; position > first_digit; position -= 3) {
    whole.insert(position, 1, ',');
  }
}

}  // namespace

NumberPicture::NumberPicture(std::string_view phrase, const Type& type, Rounding rounding)
    : scale_(type.scale), rounding_(rounding), whole_(write_out_repeats(phrase, type)) {
  exponent_ = split_off(whole_, whole_.find('E'));
  decimal_comma_ = shows_decimal_comma(whole_, type);
  if (decimal_comma_) exchange_points_and_commas(whole_);
  if (whole_.find_first_of("9Z") != kNowhere && is_among(whole_.back(), "+-")) {
    trailing_sign_ = split_off(whole_, whole_.size() - 1);
  }
  fraction_ = split_off(whole_, whole_.find_first_of(".V"));
  group_thousands(whole_);
  fraction_digits_ =
      static_cast<int>(std::count_if(fraction_.begin(), fraction_.end(), is_digit_position));
  const bool valid = width() > 0 && fraction_.find_first_of(".VG", 1) == kNowhere &&
                     exponent_.find_first_not_of("9+-", 1) == kNowhere &&
                     (exponent_.empty() || exponent_.back() == '9');
  if (!valid) fail_phrase(phrase);
}

uint32_t NumberPicture::width() const {
  return static_cast<uint32_t>(whole_.size() + fraction_.size() - fraction_.starts_with('V') +
                               trailing_sign_.size() + exponent_.size());
}

std::string NumberPicture::print(Int128 number) const {
  if (!exponent_.empty()) return print_scientific(decimal_to_float(number, scale_));
  const int scale = std::min(scale_, fraction_digits_);
  if (scale < scale_) number = *shifted_product(number, 1, scale_ - scale, rounding_);
  std::string digits = fmt::format("{:0{}}", magnitude_of(number), scale + 1);
  const std::string fraction = split_off(digits, digits.size() - scale);
  return lay_out(number < 0, digits, fraction);
}

std::string NumberPicture::print(double number) const {
  if (!exponent_.empty()) return print_scientific(number);
  std::string digits = fmt::format("{:#.{}f}", std::abs(number), fraction_digits_);
  const bool negative = number < 0 && digits.find_first_not_of("0.") != kNowhere;
  const std::string fraction = split_off(digits, digits.find('.')).substr(1);
  return lay_out(negative, digits, fraction);
}

std::string NumberPicture::print_scientific(double number) const {
  const auto whole_digits =
      static_cast<int>(std::count_if(whole_.begin(), whole_.end(), is_digit_position));
  std::string digits =
      fmt::format("{:.{}e}", std::abs(number), std::max(whole_digits + fraction_digits_ - 1, 0));
  int exponent = std::stoi(split_off(digits, digits.find('e')).substr(1));
  if (number != 0) exponent += 1 - whole_digits;
  std::erase(digits, '.');
  const std::string fraction = split_off(digits, whole_digits);
  std::string text = lay_out(number < 0, digits, fraction);

  const bool signed_exponent = exponent_[1] != '9';
  const size_t places = exponent_.size() - 1 - signed_exponent;
  std::string tail = "E";
  if (signed_exponent) tail += shown(exponent_[1], exponent < 0);
  tail += fmt::format("{:0{}}", std::abs(exponent), places);
  if (tail.size() > exponent_.size() || (exponent < 0 && !signed_exponent)) {
    return text.assign(width(), '*');
  }
  return text + tail;
}

std::string NumberPicture::lay_out(bool negative, std::string_view whole,
                                   std::string_view fraction) const {
  whole.remove_prefix(std::min(whole.find_first_not_of('0'), whole.size()));
  std::string text(whole_.size(), ' ');
  if (!fill_whole(text, negative, whole)) return text.assign(width() - exponent_.size(), '*');

  const bool zero = whole.empty() && fraction.find_first_not_of('0') == kNowhere;
  for (const char position : fraction_) {
    if (is_digit_position(position)) {
      text += fraction.empty() ? '0' : fraction.front();
      fraction.remove_prefix(!fraction.empty());
    } else if (position != 'V') {
      text += inserted(position);
    }
  }
  if (!trailing_sign_.empty()) text += shown(trailing_sign_.front(), negative);
  if (zero && !is_among('9', whole_) && !is_among('9', fraction_)) text.assign(text.size(), ' ');
  if (decimal_comma_) exchange_points_and_commas(text);
  return text;
}

// Fills from the right. A repeated leading symbol floats: it stands just before the first digit.
bool NumberPicture::fill_whole(std::string& text, bool negative, std::string_view digits) const {
  size_t first = 0;
  char floating = 0;
  for (; first < whole_.size() && floating == 0 && is_among(whole_[first], kSymbols); ++first) {
    const size_t next = whole_.find_first_not_of(',', first + 1);
    if (next != kNowhere && whole_[next] == whole_[first]) {
      floating = whole_[first];
    } else {
      text[first] = shown(whole_[first], negative);
    }
  }
  const size_t first_nine = whole_.find('9');
  const size_t first_plain_digit = whole_.find_first_of("9Z");
  size_t position = whole_.size();
  for (; position > first && (!digits.empty() || position > first_nine); --position) {
    const char wanted = whole_[position - 1];
    if (is_digit_position(wanted) || (wanted == floating && position <= first_plain_digit)) {
      text[position - 1] = digits.empty() ? '0' : digits.back();
      digits.remove_suffix(!digits.empty());
    } else {
      text[position - 1] = inserted(wanted);
    }
  }
  if (floating != 0) text[position - 1] = shown(floating, negative);
  return digits.empty();
}

std::string NumberPicture::strip(std::string_view text) const {
  std::string exchanged;
  if (decimal_comma_ && is_among(',', text)) {
    exchange_points_and_commas(exchanged = text);
    text = exchanged;
  }
  text = trim_blanks(text);
  // As in 999-9999. Dashes before the first digit position are a sign.
  const bool inserts_dashes =
      whole_.find('-', whole_.find_first_of("9Z")) != kNowhere || is_among('-', fraction_);
  std::string plain;
  for (size_t position = 0; position < text.size(); ++position) {
    const char character = text[position] == ' ' ? 'B' : text[position];
    const bool is_sign =
        character == '-' && (!inserts_dashes || position == 0 || position + 1 == text.size() ||
                             !is_digit(text[position - 1]));
    const bool is_insertion = is_among(character, kInsertions) && !is_sign &&
                              (is_among(character, whole_) || is_among(character, fraction_));
    if (!is_insertion) plain += text[position];
  }
  if (fraction_.starts_with('V') && !plain.empty() && !is_among('.', plain)) {
    plain.insert(plain.find_last_not_of("+-") + 1, fmt::format("E-{}", fraction_digits_));
  }
  return plain;
}

}  // namespace ampsim::expr
