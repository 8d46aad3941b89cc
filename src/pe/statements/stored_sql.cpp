#include "pe/statements/stored_sql.hpp"

#include "expr/analysis.hpp"
#include "pe/binder/binder.hpp"
#include "pe/parser/grammar.hpp"

namespace ampsim::pe {
namespace {

bool accept_clock_reading(parser::Cursor& cursor) {
  if (cursor.at("DATE") && cursor.at_any({"-", "+", "AND", "EACH"}, 1))
    return cursor.accept("DATE");
  if (!cursor.accept_any({"CURRENT_DATE", "CURRENT_TIMESTAMP"})) return false;
  if (cursor.at("(") && cursor.at(")", 2)) cursor.rewind(cursor.position() + 3);
  return true;
}

bool accept_parameter(parser::Cursor& cursor) {
  if (!cursor.accept(":")) return false;
  cursor.next();
  return true;
}

}  // namespace

std::string self_contained(const std::string& text, const binder::Context& context, Clock clock) {
  std::string result;
  size_t copied = 0;
  for (parser::Cursor cursor(text); !cursor.at_end();) {
    const size_t start = cursor.position();
    const size_t offset = cursor.peek().begin;
    std::string replacement;
    if (cursor.at_name() && cursor.at(".", 1)) {
      cursor.rewind(start + 2);
    } else if (accept_parameter(cursor) ||
               (clock == Clock::Stopped && accept_clock_reading(cursor))) {
      replacement = expr::to_sql(
          binder::bind_value(parser::parse_expression(cursor.text_since(start)), context));
      // After a minus sign, another would start a comment.
      if (replacement.starts_with('-')) replacement.insert(0, " ");
    } else {
      cursor.next();
      continue;
    }
    result += text.substr(copied, offset - copied) + replacement;
    copied = offset + cursor.text_since(start).size();
  }
  return result + text.substr(copied);
}

}  // namespace ampsim::pe
