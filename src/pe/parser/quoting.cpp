#include "pe/parser/quoting.hpp"

#include "pe/parser/lexer.hpp"

namespace ampsim::pe::parser {
namespace {

std::string enclosed(std::string_view text, char quote) {
  std::string result(1, quote);
  for (const char letter : text) result.append(letter == quote ? 2 : 1, letter);
  return result + quote;
}

}  // namespace

std::string quoted_name(std::string_view name) {
  const Token first = tokenize(name).front();
  const bool is_plain = first.kind == TokenKind::Word && first.text == name && !is_reserved(name);
  return is_plain ? first.text : enclosed(name, '"');
}

std::string quoted_name(std::string_view database, std::string_view name) {
  return quoted_name(database) + "." + quoted_name(name);
}

std::string quoted_names(std::span<const std::string> names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + quoted_name(name);
  return list;
}

std::string quoted_text(std::string_view text) {
  return enclosed(text, '\'');
}

}  // namespace ampsim::pe::parser
