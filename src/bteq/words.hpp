#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace ampsim::bteq {

// The letters, digits and underscores that the text begins with.
std::string_view leading_word(std::string_view text);
// No-break spaces count as blanks.
std::string_view without_leading_blanks(std::string_view text);
std::string_view without_trailing_blanks(std::string_view text);
void replace_all(std::string& text, std::string_view sought, std::string_view replacement);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> keywords);

// Reads a dot command from left to right. What does not fit fails with a syntax error.
class Words {
 public:
  explicit Words(std::string_view command) : command_(command), rest_(command) {}

  bool at_end();
  bool at_number();
  bool at_quote();
  // The next word in upper case, left unread.
  std::string peek();

  // A keyword in any case, or a symbol.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  void expect_end();

  std::string word();
  uint64_t number();
  // ON or OFF. Neither means ON.
  bool on_or_off();
  // In single or double quotes, or else up to the next blank or comma.
  std::string text();
  // The rest, as quoted pieces in which two slashes start a new line, or as plain text.
  std::string message();
  // FILE [=] name.
  std::string file_name();
  std::string_view rest();

  [[noreturn]] void fail_expecting(std::string_view what);

 private:
  std::string quoted_text();

  std::string_view command_;
  std::string_view rest_;
};

}  // namespace ampsim::bteq
