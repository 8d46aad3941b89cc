// Comparisons and the other tests of a value.
#include <array>

#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

struct Comparison {
  std::string_view symbol;
  std::string_view word;
  std::string_view opposite;
};

constexpr auto kComparisons = std::to_array<Comparison>({{"=", "EQ", "<>"},
                                                         {"<>", "NE", "="},
                                                         {"<", "LT", ">="},
                                                         {"<=", "LE", ">"},
                                                         {">", "GT", "<="},
                                                         {">=", "GE", "<"}});

const Comparison* accept_comparison(Cursor& cursor) {
  if (cursor.accept_any({"^=", "!=", "NOT ="})) return &kComparisons[1];
  for (const Comparison& comparison : kComparisons) {
    if (cursor.accept_any({comparison.symbol, comparison.word})) return &comparison;
  }
  return nullptr;
}

Expression negated_if(bool negate, const Cursor& cursor, Expression condition) {
  if (!negate) return condition;
  return make_call(cursor, "not", std::move(condition));
}

std::vector<Expression> parse_list(Cursor& cursor) {
  cursor.expect("(");
  std::vector<Expression> list = parse_expression_list(cursor);
  cursor.expect(")");
  return list;
}

Expression parse_any(Cursor& cursor, std::string_view comparison, Expression value) {
  Expression any = make_call(cursor, std::string(comparison), std::move(value));
  any.kind = Kind::Any;
  any.query = parse_subquery(cursor);
  return any;
}

// The test `function` of `value` against each of `others`, of which all or any must hold.
Expression test_each(const Cursor& cursor, std::string_view function, const Expression& value,
                     std::vector<Expression> others, bool all) {
  check_size(cursor, value.size * others.size());
  for (Expression& other : others) {
    other = make_call(cursor, std::string(function), value, std::move(other));
  }
  return make_node(cursor, Kind::Call, all ? "and" : "or", std::move(others));
}

Expression parse_comparison(Cursor& cursor, const Comparison& comparison, Expression left) {
  const bool all = cursor.accept("ALL");
  if (!all && !cursor.accept_any({"ANY", "SOME"})) {
    Expression right = parse_value(cursor);
    return make_call(cursor, std::string(comparison.symbol), std::move(left), std::move(right));
  }
  if (!at_subquery(cursor)) {
    return test_each(cursor, comparison.symbol, left, parse_list(cursor), all);
  }
  const std::string_view sought = all ? comparison.opposite : comparison.symbol;
  return negated_if(all, cursor, parse_any(cursor, sought, std::move(left)));
}

Expression parse_in(Cursor& cursor, Expression value) {
  if (at_subquery(cursor)) return parse_any(cursor, "=", std::move(value));
  std::vector<Expression> arguments;
  if (!cursor.at("(")) {
    arguments.push_back(parse_value(cursor));
  } else if (!cursor.accept("( )")) {
    arguments = parse_list(cursor);
  }
  arguments.insert(arguments.begin(), std::move(value));
  return make_node(cursor, Kind::Call, "in", std::move(arguments));
}

Expression parse_between(Cursor& cursor, Expression value) {
  Expression low = parse_value(cursor);
  cursor.expect("AND");
  Expression high = parse_value(cursor);
  return make_call(cursor, "between", std::move(value), std::move(low), std::move(high));
}

// "x NOT LIKE ALL (a, b)" holds if x is like neither, so the NOT goes to each pattern.
Expression parse_like(Cursor& cursor, const Expression& value, bool negate) {
  const bool all = cursor.accept("ALL");
  const bool quantified = all || cursor.accept_any({"ANY", "SOME"});
  const bool any_of = all == negate;
  if (quantified && at_subquery(cursor)) {
    Expression any = parse_any(cursor, any_of ? "like" : "not like", value);
    if (cursor.accept("ESCAPE")) any.arguments.push_back(parse_value(cursor));
    return negated_if(all, cursor, std::move(any));
  }
  std::vector<Expression> patterns;
  if (quantified) {
    patterns = parse_list(cursor);
  } else {
    patterns.push_back(parse_value(cursor));
  }
  Expression tests = test_each(cursor, "like", value, std::move(patterns), !any_of);
  if (cursor.accept("ESCAPE")) {
    const Expression escape = parse_value(cursor);
    for (Expression& test : tests.arguments) test.arguments.push_back(escape);
  }
  return negated_if(negate, cursor, std::move(tests));
}

}  // namespace

Expression parse_predicate(Cursor& cursor) {
  Expression value = parse_value(cursor);
  if (const Comparison* comparison = accept_comparison(cursor)) {
    return parse_comparison(cursor, *comparison, std::move(value));
  }
  if (cursor.accept("IS NULL")) return make_call(cursor, "is_null", std::move(value));
  if (cursor.accept("IS NOT NULL")) return make_call(cursor, "is_not_null", std::move(value));
  if (cursor.accept("OVERLAPS")) {
    Expression other = parse_value(cursor);
    return make_call(cursor, "overlaps", std::move(value), std::move(other));
  }
  if (cursor.at_any({"CONTAINS", "MEETS", "PRECEDES", "SUCCEEDS", "P_INTERSECT", "IS UNTIL_CHANGED",
                     "IS NOT UNTIL_CHANGED"}) &&
      !cursor.at_any({",", "FROM"}, 1)) {
    cursor.refuse("An operator on PERIOD values", "Compare start and end columns.");
  }
  const bool is = cursor.accept("IS");
  const bool negate = cursor.at_any({"NOT IN", "NOT BETWEEN", "NOT LIKE"}) && cursor.accept("NOT");
  if (cursor.accept("IN")) return negated_if(negate, cursor, parse_in(cursor, std::move(value)));
  if (is) cursor.fail_expected("NULL or NOT NULL");
  if (cursor.accept("BETWEEN")) {
    return negated_if(negate, cursor, parse_between(cursor, std::move(value)));
  }
  if (cursor.accept("LIKE")) return parse_like(cursor, value, negate);
  return value;
}

}  // namespace ampsim::pe::parser
