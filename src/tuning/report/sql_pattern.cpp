#include "tuning/report/sql_pattern.hpp"

#include <vector>

#include "core/text.hpp"
#include "pe/parser/lexer.hpp"

namespace ampsim::tuning {
namespace {

using pe::parser::Token;
using pe::parser::TokenKind;

bool is_symbol(const Token& token, std::string_view symbol) {
  return token.kind == TokenKind::Symbol && token.text == symbol;
}

bool is_keyword(const Token& token) {
  return token.kind == TokenKind::Word && pe::parser::is_reserved(token.text);
}

bool is_literal(const Token& token) {
  return token.kind == TokenKind::Number || token.kind == TokenKind::String ||
         token.kind == TokenKind::Bytes;
}

// A minus after an operator or a keyword belongs to the number that follows it.
bool is_sign(const std::vector<Token>& tokens, size_t index) {
  if (index == 0 || !is_symbol(tokens[index], "-") || tokens[index + 1].kind != TokenKind::Number) {
    return false;
  }
  const Token& before = tokens[index - 1];
  return is_keyword(before) || (before.kind == TokenKind::Symbol && before.text != ")");
}

// Is it a whole item of a list of names and numbers that follows BY?
bool is_ordinal(const std::vector<Token>& tokens, size_t index) {
  const auto is_word = [&](size_t at, std::string_view word) {
    return tokens[at].kind == TokenKind::Word && same_name(tokens[at].text, word);
  };
  if (tokens[index].kind != TokenKind::Number || index == 0) return false;
  if (!is_word(index - 1, "BY") && !is_symbol(tokens[index - 1], ",")) return false;
  // No such list is longer, and a list of a million literals must not be walked for each of them.
  constexpr size_t kLongestList = 100;
  for (size_t at = index; at-- > 0 && index - at < kLongestList;) {
    if (is_word(at, "BY")) return true;
    const bool is_direction = is_word(at, "ASC") || is_word(at, "DESC");
    if (is_symbol(tokens[at], "(") || (is_keyword(tokens[at]) && !is_direction)) break;
  }
  return false;
}

}  // namespace

SqlPattern pattern_of(std::string_view sql) {
  const std::vector<Token> tokens = pe::parser::tokenize(sql);
  SqlPattern pattern;
  size_t end_of_last = 0;
  for (size_t index = 0; tokens[index].kind != TokenKind::End; ++index) {
    const Token& token = tokens[index];
    if (is_symbol(token, ";") && tokens[index + 1].kind == TokenKind::End) break;
    const size_t end = token.kind == TokenKind::Invalid ? sql.size() : token.end;
    const std::string_view written = sql.substr(token.begin, end - token.begin);
    const std::string folded = to_upper(written) + ' ';
    pattern.exact_key += is_literal(token) ? std::string(written) + ' ' : folded;
    if (is_sign(tokens, index)) continue;

    const bool is_removed = is_literal(token) && !is_ordinal(tokens, index);
    if (is_removed && pattern.key.ends_with("( ? , ")) {
      pattern.key.resize(pattern.key.size() - 2);
      pattern.text.resize(pattern.text.rfind('?') + 1);
    } else {
      const size_t begin =
          index > 0 && is_sign(tokens, index - 1) ? tokens[index - 1].begin : token.begin;
      if (begin > end_of_last && !pattern.text.empty()) pattern.text += ' ';
      pattern.text += is_removed ? "?" : written;
      pattern.key += is_removed ? "? " : folded;
    }
    end_of_last = token.end;
  }
  return pattern;
}

}  // namespace ampsim::tuning
