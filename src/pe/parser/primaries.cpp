// Literals, names, CASE and parentheses.
#include <algorithm>

#include "core/text.hpp"
#include "expr/function_names.hpp"
#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

// Adjacent strings are one literal.
Expression parse_string(Cursor& cursor) {
  Expression string{Kind::String};
  while (cursor.peek().kind == TokenKind::String) string.text += cursor.next().text;
  return string;
}

Expression typed_literal(std::string text, const Type& type) {
  return {.kind = Kind::TypedLiteral,
          .text = std::move(text),
          .description = std::make_shared<syntax::TypeDescription>(syntax::TypeDescription{type})};
}

Expression parse_interval_literal(Cursor& cursor) {
  cursor.expect("INTERVAL");
  const bool negative = cursor.accept("-");
  if (!negative) cursor.accept("+");
  std::string text = cursor.expect_string("an interval in quotes");
  Expression literal = typed_literal(std::move(text), parse_interval_qualifier(cursor));
  if (negative) return make_call(cursor, "negate", std::move(literal));
  return literal;
}

// A simple CASE becomes a searched one. The last argument is always the ELSE result.
Expression parse_case(Cursor& cursor) {
  std::optional<Expression> subject;
  if (!cursor.at("WHEN")) subject = parse_value(cursor);
  std::vector<Expression> arguments;
  do {
    cursor.expect("WHEN");
    Expression test = parse_expression(cursor);
    if (subject) {
      check_size(cursor, subject->size * arguments.size() / 2);
      test = make_call(cursor, "=", *subject, std::move(test));
    }
    arguments.push_back(std::move(test));
    cursor.expect("THEN");
    arguments.push_back(parse_expression(cursor));
  } while (cursor.at("WHEN"));
  arguments.push_back(cursor.accept("ELSE") ? parse_expression(cursor) : Expression{});
  cursor.expect("END");
  return make_node(cursor, Kind::Call, "case", std::move(arguments));
}

Expression parse_parenthesised(Cursor& cursor) {
  if (at_subquery(cursor)) return {.kind = Kind::Subquery, .query = parse_subquery(cursor)};
  cursor.expect("(");
  std::vector<Expression> values = parse_expression_list(cursor);
  cursor.expect(")");
  if (values.size() == 1) return std::move(values[0]);
  return make_node(cursor, Kind::Row, "", std::move(values));
}

Expression parse_column(Cursor& cursor) {
  Expression column{Kind::Column, cursor.expect_name("a value")};
  while (column.qualifier.database.empty() && cursor.accept(".")) {
    column.qualifier = {std::move(column.qualifier.name), std::move(column.text)};
    if (cursor.accept("*")) return {.kind = Kind::Star, .qualifier = std::move(column.qualifier)};
    // After a point even a reserved word can only be a name.
    const bool is_word = cursor.peek().kind == TokenKind::Word;
    column.text = is_word ? cursor.next().text : cursor.expect_name("a column name");
  }
  return column;
}

// A name before "(" is a function unless a conversion follows: "price (INTEGER)". Some types are
// also values or likely names of columns, and then the name decides: "LENGTH(text)", "sold (DATE)".
bool at_call(const Cursor& cursor) {
  if (!cursor.at("(", 1) || cursor.peek().kind != TokenKind::Word) return false;
  if (cursor.at_any({"CAST", "LEFT", "RIGHT", "MOD"})) return true;
  if (!cursor.at_name()) return false;
  if (!at_conversion(cursor, 2)) return true;
  const bool may_be_value = cursor.at_any({"DATE", "TIME", "TIMESTAMP", "TEXT", "NUMBER", "PERIOD",
                                           "JSON", "XML", "DATASET", "CS", "UC"},
                                          2);
  const std::vector<std::string>& functions = expr::function_names();
  return may_be_value && cursor.at_any({")", ","}, 3) &&
         (std::binary_search(functions.begin(), functions.end(), to_upper(cursor.peek().text)) ||
          cursor.at_any({"MIN", "MAX", "COUNT", "SUM", "AVG", "MEDIAN", "LAG", "LEAD",
                         "FIRST_VALUE", "LAST_VALUE", "GROUPING"}));
}

Expression parse_word(Cursor& cursor) {
  const bool string_follows = cursor.peek(1).kind == TokenKind::String;
  if (string_follows && cursor.at_any({"DATE", "TIME", "TIMESTAMP"})) {
    const Type type = parse_type(cursor);
    return typed_literal(cursor.next().text, type);
  }
  if (string_follows && cursor.accept_any({"_LATIN", "_UNICODE", "N"})) return parse_string(cursor);
  if (cursor.at("INTERVAL") && (string_follows || cursor.peek(2).kind == TokenKind::String)) {
    return parse_interval_literal(cursor);
  }
  if (cursor.at("PERIOD") && (string_follows || cursor.at("(", 1))) parse_type(cursor);
  if (cursor.at("NEW") && cursor.at_name(1) && cursor.at("(", 2)) {
    cursor.refuse("A NEW value of a JSON, XML, geospatial or user-defined type",
                  "Keep its fields in ordinary columns.");
  }
  if (cursor.accept("NULL")) return {};
  if (cursor.at("DEFAULT (")) cursor.refuse("DEFAULT(column)", "Write the default value itself.");
  if (cursor.accept("DEFAULT")) return {Kind::Default};
  if (cursor.accept("CASE")) return parse_case(cursor);
  if (cursor.accept("EXISTS")) return {.kind = Kind::Exists, .query = parse_subquery(cursor)};
  if (cursor.at("(", 3)) cursor.accept_any({"TD_SYSFNLIB .", "SYSLIB .", "SYS_CALENDAR ."});
  return at_call(cursor) ? parse_call(cursor) : parse_column(cursor);
}

}  // namespace

Expression parse_primary(Cursor& cursor) {
  switch (cursor.peek().kind) {
    case TokenKind::Number: return {Kind::Number, cursor.next().text};
    case TokenKind::Bytes: return {Kind::Bytes, cursor.next().text};
    case TokenKind::String: return parse_string(cursor);
    case TokenKind::Word: return parse_word(cursor);
    case TokenKind::QuotedName: return parse_column(cursor);
    default: break;
  }
  if (cursor.accept(":")) return {Kind::Parameter, cursor.expect_name("a parameter name")};
  if (cursor.at("?")) cursor.refuse("The parameter marker ?", "Use USING and :name, or a macro.");
  if (!cursor.at("(")) cursor.fail_expected("a value");
  return parse_parenthesised(cursor);
}

}  // namespace ampsim::pe::parser
