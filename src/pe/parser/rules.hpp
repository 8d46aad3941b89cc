#pragma once

#include "pe/parser/grammar.hpp"

// What the files of the expression and query grammar need from each other.
namespace ampsim::pe::parser {

// Items in a select list, and keys that group or sort. Twice the columns of the widest table.
inline constexpr size_t kMaxListItems = 4096;

// Fails with "<owner> can have at most <most> <things>." if `count` is more.
void check_count(const Cursor& cursor, size_t count, size_t most, std::string_view owner,
                 std::string_view things);
void check_size(const Cursor& cursor, uint64_t size);
// Fails if the tree would be too tall or large for the passes that recurse over it.
syntax::Expression make_node(const Cursor& cursor, syntax::Expression::Kind kind, std::string text,
                             std::vector<syntax::Expression> arguments);

template <class... Arguments>
syntax::Expression make_call(const Cursor& cursor, std::string name, Arguments... arguments) {
  std::vector<syntax::Expression> list;
  (list.push_back(std::move(arguments)), ...);
  return make_node(cursor, syntax::Expression::Kind::Call, std::move(name), std::move(list));
}

// Applies the rule, and notes in its result where that stood.
template <class Rule>
auto parse_with_span(Cursor& cursor, Rule rule) {
  const size_t start = cursor.position();
  auto part = rule(cursor);
  part.span = cursor.span_since(start);
  return part;
}

// A literal, a name, a call, a CASE or something in parentheses.
syntax::Expression parse_primary(Cursor& cursor);
// A name and "(" are next.
syntax::Expression parse_call(Cursor& cursor);
// "(INTEGER, TITLE 'x')" after `value`.
syntax::Expression parse_postfix_conversion(Cursor& cursor, syntax::Expression value);
// A comparison or other test, or a plain value if none follows it.
syntax::Expression parse_predicate(Cursor& cursor);
// With its parentheses.
std::shared_ptr<const syntax::Query> parse_subquery(Cursor& cursor);
// Do the next parentheses hold a query, and not a value or a join that merely starts with one?
bool at_subquery(const Cursor& cursor);

// Types and attributes in any order, with or without commas, up to a closing parenthesis.
syntax::TypeDescription parse_conversion(Cursor& cursor);
bool at_conversion(const Cursor& cursor, size_t ahead);
bool at_time_field(const Cursor& cursor);
// "DAY(4) TO SECOND".
Type parse_interval_qualifier(Cursor& cursor);

// What follows ORDER BY.
std::vector<syntax::OrderItem> parse_order_items(Cursor& cursor,
                                                 bool descending_by_default = false);
// What follows GROUP BY.
syntax::GroupBy parse_group_by(Cursor& cursor);
// Consumes IGNORE NULLS or RESPECT NULLS, and tells whether it was the first.
bool accept_null_treatment(Cursor& cursor);
// Any WITHIN GROUP, null treatment and OVER after a call's arguments.
void parse_call_suffix(Cursor& cursor, syntax::Expression& call, bool ignore_nulls);

}  // namespace ampsim::pe::parser
