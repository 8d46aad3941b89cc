#include "pe/parser/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "core/curly_quotes.hpp"
#include "core/text.hpp"

namespace ampsim::pe::parser {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

// No-break and typographic spaces, the zero-width space and the byte order mark all arrive with
// text that is pasted from a web page.
size_t space_length(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r')) return 1;
  if (static_cast<uint8_t>(text[0]) < 0x80) return 0;
  if (text.starts_with("\u00A0")) return 2;
  const std::string_view wide = text.substr(0, 3);
  const bool is_space = (wide >= "\u2000" && wide <= "\u200B" && wide.size() == 3) ||
                        wide == "\u202F" || wide == "\u3000" || wide == "\uFEFF";
  return is_space ? 3 : 0;
}

bool starts_with_dash(std::string_view text) {
  const std::string_view wide = text.substr(0, 3);
  return (wide >= "\u2010" && wide <= "\u2015" && wide.size() == 3) || wide == "\u2212";
}

bool at_name_character(std::string_view text) {
  if (text.empty()) return false;
  const char letter = ascii_upper(text[0]);
  if (static_cast<uint8_t>(letter) >= 0x80) {
    return space_length(text) == 0 && !starts_with_curly_quote(text) && !starts_with_dash(text);
  }
  return (letter >= 'A' && letter <= 'Z') || is_digit(letter) || letter == '_' || letter == '#' ||
         letter == '$';
}

std::optional<uint64_t> read_hexadecimal(std::string_view digits) {
  uint64_t number = 0;
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, number, 16);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

void append_code_point(std::string& text, uint64_t code) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<uint64_t, 4> kLeadingBits = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeadingBits[trailing] | (code >> (6 * trailing)));
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((code >> shift) & 0x3F));
  }
}

Token invalid(std::string problem) {
  return {TokenKind::Invalid, std::move(problem)};
}

// Two's complement, in as many bytes as the suffix (XI1, XI2, XI or XI4, XI8) says.
Token hexadecimal_integer(std::string_view digits, std::string_view suffix) {
  const size_t bytes = suffix.size() == 2 ? 4 : suffix[2] - '0';
  const std::optional<uint64_t> bits = read_hexadecimal(digits);
  if (!bits || digits.size() > 2 * bytes) return invalid("this is not a hexadecimal integer");
  const size_t unused = 64 - 8 * bytes;
  return {TokenKind::Number, std::to_string(static_cast<int64_t>(*bits << unused) >> unused)};
}

Token hexadecimal_string(std::string digits, bool is_binary) {
  if (digits.size() % 2 != 0) digits += '0';
  Token token{is_binary ? TokenKind::Bytes : TokenKind::String};
  for (size_t start = 0; start < digits.size(); start += 2) {
    const std::optional<uint64_t> byte = read_hexadecimal(digits.substr(start, 2));
    if (!byte) return invalid("a hexadecimal literal takes only the digits 0-9 and A-F");
    if (is_binary) {
      token.text += static_cast<char>(*byte);
    } else {
      append_code_point(token.text, *byte);
    }
  }
  return token;
}

Token unescape_unicode(std::string_view text, char escape) {
  Token token{TokenKind::String};
  for (size_t position = 0; position < text.size(); ++position) {
    if (text[position] != escape) {
      token.text += text[position];
    } else if (position + 1 < text.size() && text[position + 1] == escape) {
      token.text += text[++position];
    } else {
      const bool is_long = text.substr(position + 1).starts_with('+');
      const size_t length = is_long ? 6 : 4;
      const std::string_view digits = text.substr(position + 1 + is_long, length);
      const std::optional<uint64_t> code = read_hexadecimal(digits);
      if (!code || digits.size() != length || *code > 0x10FFFF) {
        return invalid("a Unicode escape takes four hexadecimal digits, or + and six");
      }
      append_code_point(token.text, *code);
      position += length + is_long;
    }
  }
  return token;
}

class Lexer {
 public:
  explicit Lexer(std::string_view sql) : size_(sql.size()), rest_(sql) {}

  Token next() {
    skip_blanks_and_comments();
    const size_t begin = offset();
    Token token = read_token();
    if (token.kind != TokenKind::Bytes && !is_valid_utf8(token.text)) {
      token = invalid("the text is not valid UTF-8");
    }
    if (token.kind == TokenKind::Invalid) rest_ = {};
    token.begin = begin;
    token.end = offset();
    return token;
  }

 private:
  size_t offset() const { return size_ - rest_.size(); }
  char at(size_t ahead) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_blanks_and_comments() {
    while (true) {
      if (const size_t length = space_length(rest_)) {
        take(length);
      } else if (rest_.starts_with("--")) {
        take(rest_.find_first_of("\r\n"));
      } else if (rest_.starts_with("/*") && rest_.find("*/", 2) != std::string_view::npos) {
        take(rest_.find("*/", 2) + 2);
      } else {
        return;
      }
    }
  }

  size_t word_length() const {
    size_t length = 0;
    while (at_name_character(rest_.substr(length))) ++length;
    return length;
  }

  Token read_token() {
    if (rest_.empty()) return {};
    if (rest_.starts_with("/*")) return invalid("this comment has no closing */");
    if (rest_.starts_with("${")) return invalid("this variable has no value; give one with --var");
    if (starts_with_curly_quote(rest_)) {
      return invalid("this is a curly, typographic quote; use ' or \"");
    }
    if (starts_with_dash(rest_)) return invalid("this is a typographic dash; use - or --");
    if (at(0) == '\'') return read_string();
    if (at(0) == '"') return read_quoted(TokenKind::QuotedName);
    if (ascii_upper(at(0)) == 'U' && at(1) == '&' && at(2) == '\'') return read_unicode_string();
    if (is_digit(at(0)) || (at(0) == '.' && is_digit(at(1)))) return read_number();
    if (const size_t length = word_length()) return {TokenKind::Word, std::string(take(length))};
    return read_symbol();
  }

  Token read_quoted(TokenKind kind) {
    const char quote = take(1)[0];
    Token token{kind};
    while (true) {
      token.text += take(rest_.find(quote));
      if (take(1).empty()) {
        return invalid(
            fmt::format("this {} has no closing one{}", quote, curly_quote_advice(token.text)));
      }
      if (at(0) != quote) break;
      token.text += take(1);
    }
    if (kind == TokenKind::QuotedName && token.text.empty()) return invalid("a name is empty");
    return token;
  }

  Token read_string() {
    Token token = read_quoted(TokenKind::String);
    if (token.kind == TokenKind::Invalid) return token;
    const std::string suffix = to_upper(rest_.substr(0, std::min<size_t>(word_length(), 4)));
    const bool is_integer = suffix == "X" || suffix == "XI" || suffix == "XI1" || suffix == "XI2" ||
                            suffix == "XI4" || suffix == "XI8";
    const bool is_binary = suffix == "XB" || suffix == "XBV" || suffix == "XBF";
    const bool is_text = suffix == "XC" || suffix == "XCV" || suffix == "XCF";
    if (!is_integer && !is_binary && !is_text) return token;
    take(suffix.size());
    if (is_integer) return hexadecimal_integer(token.text, suffix == "X" ? "XI" : suffix);
    return hexadecimal_string(std::move(token.text), is_binary);
  }

  Token read_unicode_string() {
    take(2);
    Token token = read_quoted(TokenKind::String);
    if (token.kind == TokenKind::Invalid) return token;
    const std::string_view after_string = rest_;
    skip_blanks_and_comments();
    if (to_upper(rest_.substr(0, word_length())) != "UESCAPE") {
      rest_ = after_string;
      return unescape_unicode(token.text, '\\');
    }
    take(word_length());
    skip_blanks_and_comments();
    if (at(0) != '\'' || at(2) != '\'') return invalid("UESCAPE takes one character in quotes");
    return unescape_unicode(token.text, take(3)[1]);
  }

  Token read_number() {
    size_t length = 0;
    const auto skip_digits = [&] {
      while (is_digit(at(length))) ++length;
    };
    skip_digits();
    if (at(length) == '.') ++length;
    skip_digits();
    const size_t exponent = length + (at(length + 1) == '+' || at(length + 1) == '-' ? 2 : 1);
    if (ascii_upper(at(length)) == 'E' && is_digit(at(exponent))) length = exponent;
    skip_digits();
    return {TokenKind::Number, std::string(take(length))};
  }

  Token read_symbol() {
    for (const std::string_view pair : {"<=", ">=", "<>", "^=", "!=", "||", "!!", "**"}) {
      if (rest_.starts_with(pair)) return {TokenKind::Symbol, std::string(take(2))};
    }
    if (at(0) < ' ' || at(0) > '~') return invalid("there is a control character here");
    return {TokenKind::Symbol, std::string(take(1))};
  }

  size_t size_;
  std::string_view rest_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view sql) {
  Lexer lexer(sql);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.next());
    if (tokens.size() > kMaxTokens && tokens.back().kind != TokenKind::End) {
      Token& excess = tokens.back();
      excess = {TokenKind::Invalid, "the text is too long", excess.begin, excess.end};
      tokens.push_back({TokenKind::End, "", sql.size(), sql.size()});
    }
  } while (tokens.back().kind != TokenKind::End);
  return tokens;
}

std::string with_valid_comments(std::string_view sql) {
  std::string text(sql);
  if (is_valid_utf8(sql)) return text;
  size_t gap = 0;
  for (const Token& token : tokenize(sql)) {
    if (!is_valid_utf8(sql.substr(gap, token.begin - gap))) {
      std::replace_if(
          text.data() + gap, text.data() + token.begin, [](uint8_t byte) { return byte > 127; },
          ' ');
    }
    gap = token.end;
  }
  return text;
}

}  // namespace ampsim::pe::parser
