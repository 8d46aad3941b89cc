#pragma once

#include <string_view>

#include "core/text.hpp"

namespace ampsim::expr {

inline bool is_digit(char character) {
  return static_cast<uint8_t>(character - '0') < 10;
}

inline std::string_view trim_blanks(std::string_view text) {
  while (!text.empty() && text.front() == ' ') text.remove_prefix(1);
  return trim_trailing_blanks(text);
}

// Reads text from left to right. Each `take` moves on only if it succeeds.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text) : rest_(text) {}

  bool at_end() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  char take_byte() {
    const char byte = rest_.front();
    rest_.remove_prefix(1);
    return byte;
  }

  bool take(char wanted) {
    if (rest_.empty() || ascii_upper(rest_.front()) != ascii_upper(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool take(std::string_view word) {
    if (rest_.size() < word.size() || !same_name(rest_.substr(0, word.size()), word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  // -1 or 1, or 0 if there is no sign.
  int take_sign() { return take('-') ? -1 : static_cast<int>(take('+')); }

  std::string_view take_digits(size_t most = std::string_view::npos) {
    size_t count = 0;
    while (count < most && count < rest_.size() && is_digit(rest_[count])) ++count;
    const std::string_view digits = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return digits;
  }

  // `most` is at most 9.
  bool take_number(int& number, size_t fewest, size_t most) {
    TextCursor ahead = *this;
    const std::string_view digits = ahead.take_digits(most);
    if (digits.size() < fewest) return false;
    number = 0;
    for (const char digit : digits) number = 10 * number + (digit - '0');
    *this = ahead;
    return true;
  }

  void skip_blanks() {
    while (take(' ')) continue;
  }

 private:
  std::string_view rest_;
};

}  // namespace ampsim::expr
