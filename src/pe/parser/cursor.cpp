#include "pe/parser/cursor.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.hpp"

namespace ampsim::pe::parser {
namespace {

// Bytes of a long line that a message shows on each side of the marker.
constexpr size_t kContextBytes = 100;

bool spells(const Token& token, std::string_view word) {
  return (token.kind == TokenKind::Word || token.kind == TokenKind::Symbol) &&
         std::equal(word.begin(), word.end(), token.text.begin(), token.text.end(),
                    [](char left, char right) { return ascii_upper(left) == ascii_upper(right); });
}

size_t character_start(std::string_view text, size_t offset) {
  while (offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80) --offset;
  return offset;
}

// Byte for byte, so offsets stay as they are. Comments can hold anything.
std::string printable(std::string line) {
  std::replace_if(
      line.begin(), line.end(), [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
  if (!is_valid_utf8(line)) {
    std::replace_if(
        line.begin(), line.end(), [](char letter) { return (letter & 0x80) != 0; }, '?');
  }
  return line;
}

// The line with a marker under the byte at `offset`.
std::string marked(const std::string& line, size_t offset) {
  const size_t begin = character_start(line, offset - std::min(offset, kContextBytes));
  const size_t end = character_start(line, offset + kContextBytes);
  return fmt::format("{}\n{}^", line.substr(begin, end - begin),
                     std::string(count_characters(line.substr(begin, offset - begin)), ' '));
}

}  // namespace

Cursor::Cursor(std::string_view sql, uint32_t first_line)
    : sql_(sql), first_line_(first_line), tokens_(tokenize(sql)) {}

const Token& Cursor::peek(size_t ahead) const {
  return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& Cursor::next() {
  const Token& token = peek();
  if (token.kind == TokenKind::Invalid) fail_expected("");
  if (token.kind != TokenKind::End) ++position_;
  return token;
}

size_t Cursor::match(std::string_view phrase, size_t ahead) const {
  for (size_t count = 0;; ++count) {
    const size_t blank = phrase.find(' ');
    if (!spells(peek(ahead + count), phrase.substr(0, blank))) return 0;
    if (blank == std::string_view::npos) return count + 1;
    phrase.remove_prefix(blank + 1);
  }
}

bool Cursor::at(std::string_view phrase, size_t ahead) const {
  return match(phrase, ahead) > 0;
}

bool Cursor::at_any(std::initializer_list<std::string_view> phrases, size_t ahead) const {
  return std::any_of(phrases.begin(), phrases.end(),
                     [&](std::string_view phrase) { return at(phrase, ahead); });
}

bool Cursor::accept(std::string_view phrase) {
  const size_t count = match(phrase, 0);
  position_ += count;
  return count > 0;
}

bool Cursor::accept_any(std::initializer_list<std::string_view> phrases) {
  return std::any_of(phrases.begin(), phrases.end(),
                     [&](std::string_view phrase) { return accept(phrase); });
}

void Cursor::expect(std::string_view phrase) {
  if (!accept(phrase)) fail_expected(fmt::format("'{}'", phrase));
}

bool Cursor::at_name(size_t ahead) const {
  const Token& token = peek(ahead);
  return token.kind == TokenKind::QuotedName ||
         (token.kind == TokenKind::Word && !is_reserved(token.text));
}

std::string Cursor::expect_name(std::string_view what) {
  if (!at_name()) fail_expected(what);
  return next().text;
}

syntax::ObjectName Cursor::expect_object_name(std::string_view what) {
  std::string first = expect_name(what);
  if (!accept(".")) return {"", std::move(first)};
  return {std::move(first), expect_name(what)};
}

std::vector<std::string> Cursor::expect_name_list(std::string_view what) {
  std::vector<std::string> names;
  expect("(");
  do {
    names.push_back(expect_name(what));
  } while (accept(","));
  expect(")");
  return names;
}

std::string Cursor::expect_string(std::string_view what) {
  if (peek().kind != TokenKind::String) fail_expected(what);
  return next().text;
}

uint64_t Cursor::expect_integer(std::string_view what) {
  if (peek().kind != TokenKind::Number) fail_expected(what);
  const std::string& text = peek().text;
  const char* end = text.data() + text.size();
  uint64_t integer = 0;
  if (const auto result = std::from_chars(text.data(), end, integer);
      result.ec != std::errc() || result.ptr != end) {
    double number = -1;
    std::from_chars(text.data(), end, number);
    if (number < 0 || number >= 0x1p64 || number != std::floor(number)) fail_expected(what);
    integer = static_cast<uint64_t>(number);
  }
  next();
  return integer;
}

std::string_view Cursor::text_since(size_t position) const {
  const syntax::Span span = span_since(position);
  return sql_.substr(span.begin, span.end - span.begin);
}

syntax::Span Cursor::span_since(size_t position) const {
  if (position >= position_) return {};
  return {static_cast<uint32_t>(tokens_[position].begin),
          static_cast<uint32_t>(tokens_[position_ - 1].end)};
}

// An unquoted password can be any run of tokens, so the mask reaches the next comma or semicolon.
std::string Cursor::masked_source() const {
  constexpr std::string_view kPassword = "PASSWORD";
  std::string source(sql_);
  const auto mask = [&](size_t begin, size_t end) {
    std::replace_if(
        source.data() + begin, source.data() + end, [](char letter) { return letter != '\n'; },
        '*');
  };
  bool secret = false;
  for (const Token& token : tokens_) {
    if (spells(token, ",") || spells(token, ";")) secret = false;
    if (secret && !spells(token, "=")) {
      mask(token.begin, token.end);
    } else if (token.kind == TokenKind::Invalid) {
      // It takes in the rest of the text, whose words are then no tokens.
      std::string rest(sql_.substr(token.begin));
      std::ranges::transform(rest, rest.begin(), ascii_upper);
      if (const size_t word = rest.find(kPassword); word != std::string::npos) {
        mask(token.begin + word + kPassword.size(), sql_.size());
      }
    }
    secret = secret || spells(token, kPassword);
  }
  return source;
}

std::string Cursor::location() const {
  const std::string source = masked_source();
  // At the end, point just past the last token rather than at trailing blank lines.
  const size_t offset = at_end() && position_ > 0 ? tokens_[position_ - 1].end : peek().begin;
  const std::string_view before = std::string_view(source).substr(0, offset);
  const size_t line_start = before.rfind('\n') + 1;
  const size_t line_end = source.find('\n', offset);
  return fmt::format(
      "Line {}, column {}:\n{}", first_line_ + std::count(before.begin(), before.end(), '\n'),
      count_characters(before.substr(line_start)) + 1,
      marked(printable(source.substr(line_start, line_end - line_start)), offset - line_start));
}

void Cursor::fail_expected(std::string_view what) const {
  const Token& token = peek();
  if (token.kind == TokenKind::Invalid) {
    fail_here(ErrorCode::Syntax, fmt::format("Syntax error: {}.", token.text));
  }
  const std::string text = printable(masked_source().substr(token.begin, token.end - token.begin));
  const std::string found =
      at_end() ? "the end of the request" : fmt::format("'{}'", first_characters(text, 40));
  const bool wants_name = what.ends_with("name") || what.ends_with("alias");
  const bool explain = wants_name && token.kind == TokenKind::Word && is_reserved(text);
  fail_here(ErrorCode::Syntax,
            fmt::format("Syntax error: expected {}, but found {}{}.", what, found,
                        explain ? ", which is a name only in double quotes" : ""));
}

void Cursor::fail_here(ErrorCode code, std::string_view message) const {
  fail(code, "{} {}", message, location());
}

void Cursor::refuse(std::string_view feature, std::string_view instead) const {
  fail_here(ErrorCode::NotSupported, fmt::format("{} is not supported. {}", feature, instead));
}

Cursor::Nesting::Nesting(Cursor& cursor) : cursor_(cursor) {
  if (cursor.depth_ == kMaxNesting) {
    cursor.fail_here(ErrorCode::LimitExceeded,
                     fmt::format("The statement nests more than {} levels deep.", kMaxNesting));
  }
  ++cursor.depth_;
}

}  // namespace ampsim::pe::parser
