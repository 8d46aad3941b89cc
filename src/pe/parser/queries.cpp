// SELECT, set operations and WITH.
#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using syntax::Expression;
using syntax::Query;
using syntax::Select;
using syntax::SetOperator;

// Each makes the plan deeper, which a repeated UNION does not.
constexpr size_t kMaxIntersectsAndExcepts = 128;
constexpr size_t kMaxCommonTables = 1024;

syntax::Top parse_top(Cursor& cursor) {
  // Not an expression: in "TOP 5 * FROM t" the star is the select list.
  syntax::Top top{parse_primary(cursor)};
  top.percent = cursor.accept("PERCENT");
  top.with_ties = cursor.accept("WITH TIES");
  return top;
}

syntax::SelectItem parse_select_item(Cursor& cursor) {
  if (cursor.accept("*")) return {{Expression::Kind::Star}};
  const size_t start = cursor.position();
  syntax::SelectItem item{parse_expression(cursor)};
  item.text = cursor.text_since(start);
  if (item.value.kind == Expression::Kind::Star) return item;
  item.alias = parse_alias(cursor);
  while (cursor.at("(") && at_conversion(cursor, 1)) {
    item.value = parse_postfix_conversion(cursor, std::move(item.value));
  }
  return item;
}

void parse_sample(Cursor& cursor, Select& select) {
  if (cursor.at("WITH REPLACEMENT")) cursor.refuse("SAMPLE WITH REPLACEMENT", "Leave it out.");
  cursor.accept("RANDOMIZED ALLOCATION");
  if (cursor.at("WHEN")) {
    cursor.refuse("A stratified SAMPLE", "Sample each stratum in a derived table.");
  }
  do {
    select.samples.push_back(parse_primary(cursor));
  } while (cursor.accept(","));
}

void refuse_clauses(const Cursor& cursor) {
  if (cursor.at_any({"LIMIT", "OFFSET", "FETCH"})) {
    cursor.fail_here(ErrorCode::Syntax, "Syntax error: Teradata limits rows with SELECT TOP n.");
  }
  if (cursor.at("EXPAND")) cursor.refuse("EXPAND ON", "Join to Sys_Calendar.Calendar.");
  if (cursor.at("INTO")) cursor.refuse("SELECT INTO", "Use CREATE TABLE AS or INSERT SELECT.");
  if (cursor.at("WITH") && cursor.at_any({"SUM", "COUNT", "AVG", "MIN", "MAX"}, 1)) {
    cursor.refuse("The WITH ... BY summary", "Use GROUP BY ROLLUP.");
  }
}

// Teradata takes these in any order.
bool accept_clause(Cursor& cursor, Select& select, std::vector<syntax::OrderItem>& order) {
  if (!select.where && cursor.accept("WHERE")) {
    select.where = parse_expression(cursor);
  } else if (!select.group_by && cursor.accept("GROUP BY")) {
    select.group_by = parse_group_by(cursor);
  } else if (!select.having && cursor.accept("HAVING")) {
    select.having = parse_expression(cursor);
  } else if (!select.qualify && cursor.accept("QUALIFY")) {
    select.qualify = parse_expression(cursor);
  } else if (select.samples.empty() && cursor.accept("SAMPLE")) {
    parse_sample(cursor, select);
  } else if (order.empty() && cursor.accept("ORDER BY")) {
    order = parse_order_items(cursor);
  } else {
    refuse_clauses(cursor);
    return false;
  }
  return true;
}

Query parse_select(Cursor& cursor) {
  const size_t start = cursor.position();
  if (!cursor.accept_any({"SELECT", "SEL"})) cursor.fail_expected("SELECT");
  if (cursor.at("NORMALIZE")) cursor.refuse("NORMALIZE", "Merge the ranges with window functions.");
  if (cursor.at("AND CONSUME")) cursor.refuse("SELECT AND CONSUME", "Select, then delete.");
  Select select;
  select.distinct = cursor.accept_any({"DISTINCT", "UNIQUE"});
  if (!select.distinct) cursor.accept("ALL");
  if (cursor.accept("TOP")) select.top = parse_top(cursor);
  do {
    check_count(cursor, select.items.size() + 1, kMaxListItems, "A select list", "items");
    select.items.push_back(parse_with_span(cursor, parse_select_item));
  } while (cursor.accept(","));
  if (cursor.accept("FROM")) select.from = parse_table_references(cursor);
  Query query;
  while (accept_clause(cursor, select, query.order)) {
  }
  query.span = select.span = cursor.span_since(start);
  query.select = std::make_shared<Select>(std::move(select));
  return query;
}

// An ORDER BY after the last SELECT of a set operation sorts the whole. So that it can be passed
// up, a query in parentheses that has one of its own gets a level above it.
Query parse_operand(Cursor& cursor) {
  if (!cursor.accept("(")) return parse_select(cursor);
  Query query = parse_query(cursor);
  cursor.expect(")");
  if (query.order.empty()) return query;
  Query wrapper;
  wrapper.operands.push_back(std::move(query));
  return wrapper;
}

std::optional<SetOperator> accept_set_operator(Cursor& cursor, bool tightest) {
  if (tightest) {
    if (cursor.accept("INTERSECT")) return SetOperator::Intersect;
  } else if (cursor.accept("UNION")) {
    return SetOperator::Union;
  } else if (cursor.accept_any({"EXCEPT", "MINUS"})) {
    return SetOperator::Except;
  }
  return std::nullopt;
}

// INTERSECT binds more tightly than UNION and EXCEPT.
Query parse_set_operations(Cursor& cursor, bool tightest) {
  Query combined;
  size_t intersects_and_excepts = 0;
  while (true) {
    combined.operands.push_back(tightest ? parse_operand(cursor)
                                         : parse_set_operations(cursor, true));
    if (!combined.operands.back().order.empty()) break;
    const std::optional<SetOperator> kind = accept_set_operator(cursor, tightest);
    if (!kind) break;
    const bool all = cursor.accept("ALL");
    if (!all) cursor.accept("DISTINCT");
    combined.operations.push_back({*kind, all});
    if (*kind != SetOperator::Union) ++intersects_and_excepts;
    check_count(cursor, intersects_and_excepts, kMaxIntersectsAndExcepts, "A chain of queries",
                "INTERSECT or EXCEPT operators");
  }
  if (combined.operations.empty()) return std::move(combined.operands[0]);
  combined.order.swap(combined.operands.back().order);
  return combined;
}

std::vector<syntax::CommonTable> parse_common_tables(Cursor& cursor) {
  std::vector<syntax::CommonTable> tables;
  bool recursive = false;
  do {
    check_count(cursor, tables.size() + 1, kMaxCommonTables, "A WITH clause", "queries");
    recursive = cursor.accept("RECURSIVE") || recursive;
    syntax::CommonTable table{.name = cursor.expect_name("a name"), .recursive = recursive};
    if (cursor.at("(")) table.column_names = cursor.expect_name_list("a column name");
    cursor.expect("AS");
    table.query = parse_subquery(cursor);
    tables.push_back(std::move(table));
  } while (cursor.accept(","));
  return tables;
}

}  // namespace

bool at_query(const Cursor& cursor, size_t ahead) {
  // Past the limit of nesting the answer is of no use, and looking on would take quadratic time.
  const size_t last = ahead + Cursor::kMaxNesting;
  while (ahead < last && cursor.at("(", ahead)) ++ahead;
  return cursor.at_any({"SELECT", "SEL", "WITH"}, ahead);
}

// After "((SELECT ...)" a set operator or ")" means a query, and anything else a value or a join.
bool at_subquery(const Cursor& cursor) {
  if (!cursor.at("(") || !at_query(cursor)) return false;
  size_t ahead = 0;
  while (cursor.at("(", ahead)) ++ahead;
  size_t open = ahead;
  size_t least = open;
  for (; least > 1 && cursor.peek(ahead).kind != TokenKind::End; ++ahead) {
    if (cursor.at("(", ahead)) ++open;
    if (!cursor.at(")", ahead) || --open >= least) continue;
    least = open;
    if (!cursor.at_any({")", "UNION", "INTERSECT", "EXCEPT", "MINUS", "ORDER"}, ahead + 1)) {
      return false;
    }
  }
  return true;
}

std::shared_ptr<const Query> parse_subquery(Cursor& cursor) {
  cursor.expect("(");
  const size_t start = cursor.position();
  auto query = std::make_shared<Query>(parse_query(cursor));
  query->text = cursor.text_since(start);
  cursor.expect(")");
  return query;
}

void skip_locking_modifiers(Cursor& cursor) {
  while (cursor.accept_any({"LOCKING", "LOCK"})) {
    if (!cursor.accept("ROW")) {
      cursor.accept_any({"TABLE", "VIEW", "DATABASE"});
      cursor.expect_object_name("a table name");
    }
    cursor.accept_any({"FOR", "IN"});
    if (!cursor.accept_any({"ACCESS", "READ", "SHARE", "WRITE", "EXCLUSIVE", "EXCL", "CHECKSUM",
                            "LOAD COMMITTED"})) {
      cursor.fail_expected("ACCESS, READ, WRITE or EXCLUSIVE");
    }
    while (cursor.accept_any({"OVERRIDE", "MODE", "NOWAIT"})) {
    }
  }
}

Query parse_query(Cursor& cursor) {
  const Cursor::Nesting nesting(cursor);
  const size_t start = cursor.position();
  skip_locking_modifiers(cursor);
  std::vector<syntax::CommonTable> with;
  if (cursor.accept("WITH")) with = parse_common_tables(cursor);
  skip_locking_modifiers(cursor);
  Query query = parse_set_operations(cursor, false);
  if (query.order.empty() && cursor.accept("ORDER BY")) query.order = parse_order_items(cursor);
  refuse_clauses(cursor);
  if (cursor.at_any({"UNION", "INTERSECT", "EXCEPT", "MINUS"})) {
    cursor.fail_here(ErrorCode::Syntax, "Syntax error: ORDER BY must follow the last SELECT.");
  }
  for (syntax::CommonTable& table : query.with) with.push_back(std::move(table));
  query.with = std::move(with);
  query.span = cursor.span_since(start);
  return query;
}

}  // namespace ampsim::pe::parser
