#include "bteq/words.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "core/curly_quotes.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace ampsim::bteq {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool is_blank(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

}  // namespace

std::string_view leading_word(std::string_view text) {
  const auto end = std::find_if(text.begin(), text.end(), [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '_';
  });
  return text.substr(0, end - text.begin());
}

std::string_view without_leading_blanks(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string_view without_trailing_blanks(std::string_view text) {
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

void replace_all(std::string& text, std::string_view sought, std::string_view replacement) {
  for (size_t at = 0; (at = text.find(sought, at)) != text.npos; at += replacement.size()) {
    text.replace(at, sought.size(), replacement);
  }
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> keywords) {
  return std::any_of(keywords.begin(), keywords.end(), [&](std::string_view keyword) {
    return word.size() == keyword.size() && same_name(word, keyword);
  });
}

bool Words::at_end() {
  rest_ = without_leading_blanks(rest_);
  return rest_.empty();
}

bool Words::at_number() {
  return !at_end() && rest_.front() >= '0' && rest_.front() <= '9';
}

bool Words::at_quote() {
  return !at_end() && (rest_.front() == '\'' || rest_.front() == '"');
}

std::string Words::peek() {
  return at_end() ? "" : to_upper(leading_word(rest_));
}

bool Words::accept(std::string_view token) {
  const bool is_symbol = leading_word(token).empty();
  if (at_end() || !(is_symbol ? rest_.starts_with(token) : peek() == token)) return false;
  rest_.remove_prefix(token.size());
  return true;
}

void Words::expect(std::string_view token) {
  if (!accept(token)) fail_expecting(token);
}

void Words::expect_end() {
  if (!at_end()) fail_expecting("the end of the command");
}

std::string Words::word() {
  std::string word = peek();
  if (word.empty()) fail_expecting("a word");
  rest_.remove_prefix(word.size());
  return word;
}

uint64_t Words::number() {
  if (!at_number()) fail_expecting("a number");
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
  if (error != std::errc()) fail_expecting("a smaller number");
  rest_.remove_prefix(end - rest_.begin());
  return number;
}

bool Words::on_or_off() {
  if (accept("OFF")) return false;
  if (!accept("ON") && !at_end()) fail_expecting("ON or OFF");
  return true;
}

std::string Words::text() {
  if (at_quote()) return quoted_text();
  const std::string_view text = rest_.substr(0, rest_.find_first_of(" \t,"));
  if (text.empty() || starts_with_curly_quote(text)) fail_expecting("a name or quoted text");
  rest_.remove_prefix(text.size());
  return std::string(text);
}

std::string Words::quoted_text() {
  const char quote = rest_.front();
  std::string text;
  while (true) {
    const size_t close = rest_.find(quote, 1);
    if (close == rest_.npos) fail_expecting("a closing quote");
    text += rest_.substr(1, close - 1);
    rest_.remove_prefix(close + 1);
    if (!rest_.starts_with(quote)) return text;
    text += quote;
  }
}

std::string Words::message() {
  if (!at_quote()) return std::string(rest());
  std::string message;
  while (at_quote()) message += quoted_text();
  replace_all(message, "//", "\n");
  return message;
}

std::string Words::file_name() {
  if (!accept("DDNAME")) expect("FILE");
  accept("=");
  return text();
}

std::string_view Words::rest() {
  return without_leading_blanks(std::exchange(rest_, {}));
}

void Words::fail_expecting(std::string_view what) {
  const std::string place = at_end() ? "at the end of" : fmt::format("at '{}' in", rest_);
  fail(ErrorCode::Syntax, "Expected {} {} .{}{}", what, place, command_, curly_quote_advice(rest_));
}

}  // namespace ampsim::bteq
