#include "expr/functions/number_model.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "expr/values/text_cursor.hpp"

namespace ampsim::expr {
namespace {

// A model's 9 shows only significant digits. Its 0 shows any, and so do all places after a 0.
std::string picture_for(std::string_view model) {
  TextCursor cursor(model);
  cursor.take("FM");
  const char sign = cursor.take('S') ? '+' : '-';
  const bool currency = cursor.take('$') || cursor.take('L');
  std::string places;
  std::string trailing_sign;
  bool significant = false;
  while (!cursor.at_end() && trailing_sign.empty()) {
    if (cursor.take("MI")) {
      trailing_sign = "-";
    } else if (cursor.take('S')) {
      trailing_sign = "+";
    } else if (cursor.take(',') || cursor.take('G')) {
      places += ',';
    } else if (cursor.take('.') || cursor.take('D')) {
      places += '.';
      significant = true;
    } else if (const std::string_view digit = cursor.take_digits(1); digit == "0" || digit == "9") {
      significant |= digit == "0";
      places += significant ? '9' : currency ? '$' : sign;
    } else {
      break;
    }
  }
  if (!cursor.at_end() || places.empty()) {
    fail(ErrorCode::BadFormat, "Invalid number model '{}': use 9 0 , . G D $ L S MI and FM.",
         model);
  }
  if (!significant) places.back() = '9';
  if (!trailing_sign.empty()) std::replace(places.begin(), places.end(), sign, 'Z');
  return (trailing_sign.empty() ? std::string(1, sign) : "") + (currency ? "$" : "") + places +
         trailing_sign;
}

size_t trailing_nines(std::string_view model) {
  if (model.find_first_of(".Dd") == model.npos) return 0;
  return model.size() - 1 - model.find_last_not_of('9');
}

}  // namespace

NumberModel::NumberModel(std::string_view model, const Type& type)
    : compact_(TextCursor(model).take("FM")),
      optional_decimals_(trailing_nines(model)),
      picture_(picture_for(model), type, Rounding::HalfAwayFromZero) {}

std::string NumberModel::finished(std::string text) const {
  std::replace(text.begin(), text.end(), '*', '#');
  // The sign stands just before a currency symbol, where a picture leaves it in the first place.
  if (const size_t symbol = text.find('$'); symbol != text.npos && symbol > 1)
    std::swap(text[0], text[symbol - 1]);
  if (!compact_) return text;
  for (size_t dropped = 0; dropped < optional_decimals_ && text.ends_with('0'); ++dropped)
    text.pop_back();
  return std::string(trim_blanks(text));
}

}  // namespace ampsim::expr
