#include "pe/parser/change_grammar.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pe/parser/grammar.hpp"

namespace ampsim::pe::parser {
namespace {

using syntax::TableReference;

constexpr uint64_t kDefaultErrorLimit = 10;
constexpr uint64_t kGreatestErrorLimit = 16'000'000;

void expect_insert(Cursor& cursor) {
  if (!cursor.accept("INS")) cursor.expect("INSERT");
}

// "a = 1, b = b + 1"
std::vector<syntax::Assignment> parse_assignments(Cursor& cursor) {
  std::vector<syntax::Assignment> assignments;
  do {
    std::string column = cursor.expect_name("a column name");
    if (cursor.at(".")) {
      cursor.fail_here(ErrorCode::Syntax, "A column that is set takes no table name before it.");
    }
    cursor.expect("=");
    assignments.push_back({std::move(column), parse_expression(cursor)});
  } while (cursor.accept(","));
  return assignments;
}

// A value that is left out, as in (1, , 3), means the column's default.
std::vector<syntax::Expression> parse_row(Cursor& cursor) {
  std::vector<syntax::Expression> values;
  cursor.expect("(");
  if (cursor.at(")")) cursor.fail_expected("a value");
  do {
    values.push_back(cursor.at_any({",", ")"})
                         ? syntax::Expression{.kind = syntax::Expression::Kind::Default}
                         : parse_expression(cursor));
  } while (cursor.accept(","));
  cursor.expect(")");
  return values;
}

// VALUES is optional, so only what follows tells "(a, b)" as names from "(a, b)" as values.
std::vector<std::string> parse_insert_columns(Cursor& cursor) {
  if (!cursor.at("(") || at_query(cursor)) return {};
  size_t ahead = 1;
  while (cursor.at(",", ahead + 1)) ahead += 2;
  if (!cursor.at(")", ahead + 1)) return {};
  if (!cursor.at("VALUES", ahead + 2) && !at_query(cursor, ahead + 2)) return {};
  return cursor.expect_name_list("a column name");
}

syntax::InsertValues parse_insert_values(Cursor& cursor, std::vector<std::string> columns) {
  syntax::InsertValues row{std::move(columns)};
  if (row.columns.empty() && cursor.accept("DEFAULT VALUES")) return row;
  if (!cursor.accept("VALUES") && !cursor.at("(")) cursor.fail_expected("VALUES or a query");
  if (row.columns.empty() && cursor.at_name(1) && cursor.at("=", 2)) {
    cursor.expect("(");
    for (syntax::Assignment& assignment : parse_assignments(cursor)) {
      row.columns.push_back(std::move(assignment.column));
      row.values.push_back(std::move(assignment.value));
    }
    cursor.expect(")");
  } else {
    row.values = parse_row(cursor);
  }
  if (cursor.at(", (")) {
    cursor.refuse("VALUES with several rows", "As on Teradata, write one INSERT for each row.");
  }
  return row;
}

std::optional<syntax::ErrorLogging> parse_error_logging(Cursor& cursor) {
  if (!cursor.accept("LOGGING")) return std::nullopt;
  syntax::ErrorLogging logging{kDefaultErrorLimit};
  if (cursor.accept_any({"DATA", "ALL EXCEPT UNIQUE INDEX"})) {
    logging.logs_unique_indexes = false;
  } else {
    cursor.accept_any({"ALL EXCEPT REFERENCING", "ALL"});
  }
  cursor.expect("ERRORS");
  if (cursor.accept("WITH NO LIMIT")) {
    logging.limit = kGreatestErrorLimit;
  } else if (cursor.accept("WITH LIMIT OF")) {
    logging.limit = cursor.expect_integer("an error limit");
    if (logging.limit == 0 || logging.limit > kGreatestErrorLimit) {
      cursor.fail_here(ErrorCode::Syntax, "An error limit must be from 1 to 16,000,000.");
    }
  }
  return logging;
}

std::vector<syntax::Expression> parse_hash_by(Cursor& cursor) {
  if (!cursor.accept("HASH BY")) return {};
  if (!cursor.at("RANDOM") || cursor.at("(", 1)) return parse_expression_list(cursor);
  cursor.next();
  Cursor any_number("RANDOM(1, 2000000000)");
  return {parse_expression(any_number)};
}

syntax::ObjectName parse_insert_table(Cursor& cursor) {
  expect_insert(cursor);
  cursor.accept("INTO");
  return cursor.expect_object_name("a table name");
}

syntax::ChangeStatement parse_insert(Cursor& cursor) {
  syntax::ObjectName table = parse_insert_table(cursor);
  std::vector<std::string> columns = parse_insert_columns(cursor);
  if (!at_query(cursor)) {
    return {syntax::InsertRow{std::move(table), parse_insert_values(cursor, std::move(columns))}};
  }
  syntax::InsertSelect insert{std::move(table), std::move(columns), parse_query(cursor)};
  insert.hash_by = parse_hash_by(cursor);
  if (cursor.at("LOCAL ORDER BY")) {
    cursor.refuse("LOCAL ORDER BY", "Leave it out: it only orders the rows for compression.");
  }
  insert.logging = parse_error_logging(cursor);
  return {std::move(insert)};
}

TableReference parse_named_table(Cursor& cursor) {
  TableReference table{.name = cursor.expect_object_name("a table name")};
  table.alias = parse_alias(cursor);
  return table;
}

// What follows UPDATE or DELETE: "t [alias] [FROM tables]".
syntax::RowChoice parse_target(Cursor& cursor) {
  const TableReference target = parse_named_table(cursor);
  syntax::RowChoice rows{exposed_name(target)};
  if (cursor.accept("FROM")) rows.from = parse_table_references(cursor);
  const auto has_its_alias = [&](const TableReference& other) {
    return same_name(other.alias, target.alias);
  };
  if (!target.alias.empty() && std::none_of(rows.from.begin(), rows.from.end(), has_its_alias)) {
    rows.from.insert(rows.from.begin(), target);
  }
  return rows;
}

std::optional<syntax::Expression> parse_where(Cursor& cursor) {
  if (cursor.accept("ALL") || !cursor.accept("WHERE")) return std::nullopt;
  if (cursor.at("CURRENT OF")) cursor.refuse("WHERE CURRENT OF", "Choose the rows by a condition.");
  return parse_expression(cursor);
}

syntax::Update parse_update(Cursor& cursor) {
  syntax::Update update{parse_target(cursor)};
  cursor.expect("SET");
  update.assignments = parse_assignments(cursor);
  if (cursor.at("FROM"))
    cursor.fail_here(ErrorCode::Syntax, "In an UPDATE, FROM comes before SET.");
  update.rows.where = parse_where(cursor);
  if (cursor.accept("ELSE")) {
    syntax::ObjectName table = parse_insert_table(cursor);
    update.else_insert = {std::move(table),
                          parse_insert_values(cursor, parse_insert_columns(cursor))};
  }
  return update;
}

syntax::Delete parse_delete(Cursor& cursor) {
  cursor.accept("FROM");
  syntax::Delete deletion{parse_target(cursor)};
  if (cursor.accept(",")) {
    for (TableReference& other : parse_table_references(cursor)) {
      deletion.rows.from.push_back(std::move(other));
    }
  }
  deletion.rows.where = parse_where(cursor);
  return deletion;
}

// "(1, 'a') AS s (k, v)", as the derived table that selects those values.
TableReference parse_values_source(Cursor& cursor) {
  auto select = std::make_shared<syntax::Select>();
  for (syntax::Expression& value : parse_row(cursor)) select->items.push_back({std::move(value)});
  TableReference source{.kind = TableReference::Kind::Derived, .alias = parse_alias(cursor)};
  if (source.alias.empty()) cursor.fail_expected("a name for the source row");
  source.column_names = cursor.expect_name_list("a column name");
  source.query = std::make_shared<syntax::Query>(syntax::Query{.select = std::move(select)});
  return source;
}

void parse_merge_action(Cursor& cursor, syntax::Merge& merge) {
  const bool has_matched_action = merge.deletes_matched || !merge.assignments.empty();
  const bool matched = !cursor.accept("NOT");
  cursor.expect("MATCHED");
  if (matched ? has_matched_action : merge.insert.has_value()) {
    cursor.fail_here(ErrorCode::Syntax, "A MERGE takes each kind of WHEN clause only once.");
  }
  if (cursor.at("AND")) {
    cursor.refuse("A condition in a MERGE's WHEN clause",
                  "As on Teradata, filter the source or use CASE in the values.");
  }
  cursor.expect("THEN");
  if (!matched) {
    expect_insert(cursor);
    merge.insert = parse_insert_values(cursor, parse_insert_columns(cursor));
  } else if (cursor.accept_any({"DELETE", "DEL"})) {
    merge.deletes_matched = true;
  } else {
    if (!cursor.accept_any({"UPDATE", "UPD"})) cursor.fail_expected("UPDATE or DELETE");
    cursor.expect("SET");
    merge.assignments = parse_assignments(cursor);
  }
}

syntax::Merge parse_merge(Cursor& cursor) {
  cursor.accept("INTO");
  syntax::Merge merge{parse_named_table(cursor)};
  cursor.expect("USING");
  merge.source_is_one_row = cursor.accept("VALUES");
  merge.source =
      merge.source_is_one_row ? parse_values_source(cursor) : parse_table_reference(cursor);
  cursor.expect("ON");
  merge.condition = parse_expression(cursor);
  cursor.expect("WHEN");
  do {
    parse_merge_action(cursor, merge);
  } while (cursor.accept("WHEN"));
  if (merge.deletes_matched && merge.insert) {
    cursor.refuse("A MERGE that both deletes and inserts", "Write one statement for each.");
  }
  merge.logging = parse_error_logging(cursor);
  return merge;
}

syntax::CreateErrorTable parse_create_error_table(Cursor& cursor) {
  syntax::CreateErrorTable creation;
  if (!cursor.at("FOR")) creation.name = cursor.expect_object_name("a name for the error table");
  cursor.expect("FOR");
  creation.table = cursor.expect_object_name("a table name");
  return creation;
}

}  // namespace

bool starts_change(const Cursor& cursor) {
  if (cursor.at_any({"DELETE", "DEL"})) return !cursor.at_any({"DATABASE", "USER"}, 1);
  return cursor.at_any(
      {"INSERT", "INS", "UPDATE", "UPD", "MERGE", "CREATE ERROR TABLE", "DROP ERROR TABLE"});
}

syntax::ChangeStatement parse_change(Cursor& cursor) {
  if (cursor.accept_any({"UPDATE", "UPD"})) return {parse_update(cursor)};
  if (cursor.accept_any({"DELETE", "DEL"})) return {parse_delete(cursor)};
  if (cursor.accept("MERGE")) return {parse_merge(cursor)};
  if (cursor.accept("CREATE ERROR TABLE")) return {parse_create_error_table(cursor)};
  if (cursor.accept("DROP ERROR TABLE")) {
    cursor.expect("FOR");
    return {syntax::DropErrorTable{cursor.expect_object_name("a table name")}};
  }
  return parse_insert(cursor);
}

}  // namespace ampsim::pe::parser
