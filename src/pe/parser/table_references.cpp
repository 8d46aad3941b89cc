// What follows FROM.
#include "core/text.hpp"
#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using syntax::JoinKind;
using syntax::TableReference;
using ReferenceKind = TableReference::Kind;

// Teradata joins up to 128 tables.
constexpr size_t kMaxTables = 128;

size_t count_tables(const TableReference& reference) {
  if (reference.kind != ReferenceKind::Join) return 1;
  return count_tables(reference.sides[0]) + count_tables(reference.sides[1]);
}

void check_table_count(const Cursor& cursor, size_t tables) {
  check_count(cursor, tables, kMaxTables, "A FROM clause", "tables");
}

void refuse_table_suffixes(const Cursor& cursor) {
  if (cursor.at("PIVOT (")) cursor.refuse("PIVOT", "Aggregate a CASE for each new column.");
  if (cursor.at_any({"UNPIVOT (", "UNPIVOT INCLUDE", "UNPIVOT EXCLUDE"})) {
    cursor.refuse("UNPIVOT", "Use a UNION ALL branch for each column.");
  }
  if (cursor.at_any({"FOR SYSTEM_TIME", "FOR VALIDTIME", "VALIDTIME AS", "AS OF"})) {
    cursor.refuse("A temporal query", "Compare start and end columns in WHERE.");
  }
}

void parse_table_name(Cursor& cursor, TableReference& table) {
  if (cursor.at("TABLE (")) {
    cursor.refuse("A table function", "Use SERIES or WITH RECURSIVE to make rows.");
  }
  if (cursor.accept("SERIES (")) {
    table.kind = ReferenceKind::Series;
    table.name.name = "SERIES";
    table.bounds.push_back(parse_value(cursor));
    cursor.expect(",");
    table.bounds.push_back(parse_value(cursor));
    cursor.expect(")");
    return;
  }
  table.name = cursor.expect_object_name("a table name");
  if (cursor.at_any({"( ON", "( USING"})) {
    cursor.refuse("The table operator " + to_upper(table.name.name),
                  "Load the data into a table and use plain SQL.");
  }
}

TableReference parse_table(Cursor& cursor) {
  const size_t start = cursor.position();
  TableReference table;
  if (at_subquery(cursor)) {
    table.kind = ReferenceKind::Derived;
    table.query = parse_subquery(cursor);
  } else if (cursor.accept("(")) {
    table = parse_table_reference(cursor);
    cursor.expect(")");
    table.span = cursor.span_since(start);
    return table;
  } else {
    parse_table_name(cursor, table);
  }
  table.table_span = cursor.span_since(start);
  refuse_table_suffixes(cursor);
  table.alias = parse_alias(cursor);
  if (!table.alias.empty() && cursor.at("(")) {
    table.column_names = cursor.expect_name_list("a column name");
  }
  refuse_table_suffixes(cursor);
  table.span = cursor.span_since(start);
  return table;
}

std::optional<JoinKind> accept_join(Cursor& cursor) {
  if (cursor.at("NATURAL")) cursor.refuse("NATURAL JOIN", "Name the columns in ON.");
  if (cursor.accept_any({"JOIN", "INNER JOIN"})) return JoinKind::Inner;
  if (!cursor.at_any({"LEFT", "RIGHT", "FULL"})) return std::nullopt;
  const JoinKind kind = cursor.at("LEFT")    ? JoinKind::Left
                        : cursor.at("RIGHT") ? JoinKind::Right
                                             : JoinKind::Full;
  cursor.next();
  cursor.accept("OUTER");
  cursor.expect("JOIN");
  return kind;
}

void parse_join_condition(Cursor& cursor, TableReference& join) {
  if (cursor.at("USING")) cursor.refuse("JOIN ... USING", "Teradata has only ON.");
  cursor.expect("ON");
  join.condition = parse_expression(cursor);
}

}  // namespace

std::string parse_alias(Cursor& cursor) {
  if (cursor.accept("AS")) return cursor.expect_name("an alias");
  const bool is_clause =
      (cursor.at_any({"LIMIT", "OFFSET"}) && cursor.peek(1).kind == TokenKind::Number) ||
      cursor.at_any({"FETCH FIRST", "HASH BY", "LOCAL ORDER BY", "LOGGING ERRORS", "LOGGING ALL",
                     "LOGGING DATA"});
  return cursor.at_name() && !is_clause ? cursor.next().text : "";
}

// In "a JOIN b JOIN c ON x ON y" each ON closes the nearest open JOIN.
TableReference parse_table_reference(Cursor& cursor) {
  const Cursor::Nesting nesting(cursor);
  const size_t start = cursor.position();
  TableReference left = parse_table(cursor);
  while (true) {
    const bool is_cross = cursor.accept("CROSS JOIN");
    const std::optional<JoinKind> kind = is_cross ? JoinKind::Inner : accept_join(cursor);
    if (!kind) return left;
    TableReference join{.kind = ReferenceKind::Join, .join = *kind};
    join.sides.push_back(std::move(left));
    join.sides.push_back(is_cross ? parse_table(cursor) : parse_table_reference(cursor));
    if (!is_cross) parse_join_condition(cursor, join);
    check_table_count(cursor, count_tables(join));
    join.span = cursor.span_since(start);
    left = std::move(join);
  }
}

std::vector<TableReference> parse_table_references(Cursor& cursor) {
  std::vector<TableReference> references;
  size_t tables = 0;
  do {
    references.push_back(parse_table_reference(cursor));
    tables += count_tables(references.back());
    check_table_count(cursor, tables);
  } while (cursor.accept(","));
  return references;
}

}  // namespace ampsim::pe::parser
