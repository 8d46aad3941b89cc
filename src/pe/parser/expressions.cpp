// Operators on values and conditions, by precedence.
#include <algorithm>
#include <array>

#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

// A chain such as a + b + c grows the tree without nesting the parser.
constexpr uint32_t kMaxHeight = 1000;
// A simple CASE repeats its subject, so nested ones multiply.
constexpr uint32_t kMaxSize = 250'000;

struct Operator {
  std::string_view symbol;
  std::string_view function;
  int precedence;
};

constexpr auto kOperators = std::to_array<Operator>({{"||", "||", 1},
                                                     {"!!", "||", 1},
                                                     {"+", "+", 2},
                                                     {"-", "-", 2},
                                                     {"*", "*", 3},
                                                     {"/", "/", 3},
                                                     {"MOD", "mod", 3},
                                                     {"**", "**", 4}});

// "(a - b) DAY(4) TO SECOND", where the parentheses are optional.
Expression qualify_difference(Cursor& cursor, Expression difference) {
  Expression interval =
      make_node(cursor, Kind::Call, "difference", std::move(difference.arguments));
  interval.description = std::make_shared<syntax::TypeDescription>(
      syntax::TypeDescription{parse_interval_qualifier(cursor)});
  return interval;
}

bool at_qualified_difference(const Cursor& cursor, const Expression& value) {
  return value.is_call("-") && at_time_field(cursor);
}

// '2024-01-31' (DATE) is a literal, whatever stands to its left.
bool at_date_conversion(const Cursor& cursor, const Expression& value) {
  return value.kind == Kind::String && cursor.at_any({"( DATE", "( TIME", "( TIMESTAMP"});
}

// A format for numbers or dates cannot be meant for the text that || gives.
bool at_operand_format(const Cursor& cursor, int least_precedence) {
  return least_precedence == kOperators[0].precedence + 1 && cursor.at("( FORMAT") &&
         !cursor.peek(2).text.starts_with('X');
}

Expression parse_signed(Cursor& cursor);

Expression parse_postfix(Cursor& cursor, Expression value) {
  while (true) {
    if (at_date_conversion(cursor, value)) {
      value = parse_postfix_conversion(cursor, std::move(value));
    } else if (at_qualified_difference(cursor, value)) {
      value = qualify_difference(cursor, std::move(value));
    } else if (cursor.accept("AT LOCAL")) {
      value = make_call(cursor, "at time zone", std::move(value), Expression{Kind::Number, "0"});
    } else if (cursor.accept("AT TIME ZONE") ||
               ((cursor.at("AT INTERVAL") ||
                 (cursor.at("AT") && cursor.peek(1).kind == TokenKind::String)) &&
                cursor.accept("AT"))) {
      const Cursor::Nesting nesting(cursor);
      Expression zone = parse_signed(cursor);
      value = make_call(cursor, "at time zone", std::move(value), std::move(zone));
    } else {
      return value;
    }
  }
}

Expression parse_signed(Cursor& cursor) {
  if (!cursor.at_any({"+", "-"}))
    return parse_postfix(cursor, parse_with_span(cursor, parse_primary));
  const Cursor::Nesting nesting(cursor);
  if (cursor.next().text == "+") return parse_signed(cursor);
  // The sign belongs to a literal, so that -2147483648 is an INTEGER.
  if (cursor.peek().kind == TokenKind::Number && !cursor.peek().text.starts_with('-')) {
    return {Kind::Number, "-" + cursor.next().text};
  }
  return make_call(cursor, "negate", parse_with_span(cursor, parse_signed));
}

// Text comes out the same however || is grouped. So a long chain is made of short runs, and can be
// far longer than a tree may be tall.
Expression apply_operator(const Cursor& cursor, std::string function, Expression left,
                          Expression right) {
  constexpr uint32_t kRunLength = 100;
  if (function == "||" && left.is_call("||") && left.height > kRunLength &&
      left.arguments[1].height < kRunLength) {
    right = make_call(cursor, function, std::move(left.arguments[1]), std::move(right));
    left = Expression(std::move(left.arguments[0]));
  }
  return make_call(cursor, std::move(function), std::move(left), std::move(right));
}

// A conversion in parentheses binds more loosely than any operator: it takes all to its left.
Expression parse_operators(Cursor& cursor, int least_precedence) {
  const size_t start = cursor.position();
  Expression left = parse_signed(cursor);
  while (true) {
    left.span = cursor.span_since(start);
    if (least_precedence == 0 || at_operand_format(cursor, least_precedence)) {
      while (cursor.at("(") && at_conversion(cursor, 1)) {
        left = parse_postfix_conversion(cursor, std::move(left));
        left.span = cursor.span_since(start);
      }
    }
    if (cursor.at("%")) cursor.refuse("The operator %", "Write MOD, as Teradata does.");
    const auto* found = std::find_if(kOperators.begin(), kOperators.end(),
                                     [&](const Operator& each) { return cursor.at(each.symbol); });
    if (found == kOperators.end() || found->precedence < least_precedence) return left;
    cursor.next();
    Expression right = parse_operators(cursor, found->precedence + 1);
    left = apply_operator(cursor, std::string(found->function), std::move(left), std::move(right));
    if (at_qualified_difference(cursor, left)) left = parse_postfix(cursor, std::move(left));
  }
}

Expression parse_negation(Cursor& cursor) {
  if (!cursor.at("NOT")) return parse_predicate(cursor);
  const Cursor::Nesting nesting(cursor);
  cursor.next();
  return make_call(cursor, "not", parse_with_span(cursor, parse_negation));
}

// One node for a whole chain, so that its length is not limited.
Expression parse_chain(Cursor& cursor, const char* word, Expression (*parse_operand)(Cursor&)) {
  Expression first = parse_with_span(cursor, parse_operand);
  if (!cursor.at(word)) return first;
  std::vector<Expression> operands;
  operands.push_back(std::move(first));
  while (cursor.accept(word)) operands.push_back(parse_with_span(cursor, parse_operand));
  return make_node(cursor, Kind::Call, word, std::move(operands));
}

Expression parse_conjunction(Cursor& cursor) {
  return parse_chain(cursor, "and", parse_negation);
}

}  // namespace

void check_count(const Cursor& cursor, size_t count, size_t most, std::string_view owner,
                 std::string_view things) {
  if (count <= most) return;
  cursor.fail_here(ErrorCode::LimitExceeded,
                   fmt::format("{} can have at most {} {}.", owner, most, things));
}

void check_size(const Cursor& cursor, uint64_t size) {
  check_count(cursor, size, kMaxSize, "An expression", "parts");
}

Expression make_node(const Cursor& cursor, Kind kind, std::string text,
                     std::vector<Expression> arguments) {
  Expression node{kind, std::move(text), std::move(arguments)};
  for (const Expression& argument : node.arguments) {
    node.height = std::max(node.height, argument.height + 1);
    node.size += argument.size;
    check_size(cursor, node.size);
  }
  if (node.height > kMaxHeight) {
    cursor.fail_here(ErrorCode::LimitExceeded,
                     fmt::format("An expression is more than {} operators deep.", kMaxHeight));
  }
  return node;
}

Expression parse_postfix_conversion(Cursor& cursor, Expression value) {
  cursor.expect("(");
  Expression conversion = make_call(cursor, "postfix", std::move(value));
  conversion.kind = Kind::Conversion;
  conversion.description = std::make_shared<syntax::TypeDescription>(parse_conversion(cursor));
  cursor.expect(")");
  return conversion;
}

Expression parse_value(Cursor& cursor) {
  const Cursor::Nesting nesting(cursor);
  return parse_operators(cursor, 0);
}

Expression parse_expression(Cursor& cursor) {
  return parse_with_span(cursor,
                         [](Cursor& from) { return parse_chain(from, "or", parse_conjunction); });
}

Expression parse_expression(std::string_view text) {
  Cursor cursor(text);
  Expression expression = parse_expression(cursor);
  if (!cursor.at_end()) cursor.fail_expected("the end of the expression");
  return expression;
}

std::vector<Expression> parse_expression_list(Cursor& cursor) {
  std::vector<Expression> list;
  do {
    list.push_back(parse_expression(cursor));
  } while (cursor.accept(","));
  return list;
}

}  // namespace ampsim::pe::parser
