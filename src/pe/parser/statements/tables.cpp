#include "pe/parser/statements/rules.hpp"

// CREATE and ALTER TABLE, CREATE and DROP INDEX.
namespace ampsim::pe::parser {
namespace {

// Everything through the word TABLE. Consumes nothing if the statement is another.
bool accept_create_table(Cursor& cursor, syntax::CreateTable& table) {
  if (cursor.accept("CT")) return true;
  const size_t start = cursor.position();
  if (!cursor.accept("CREATE")) return false;
  while (!cursor.accept("TABLE")) {
    if (!table.multiset && cursor.at_any({"SET", "MULTISET"})) {
      table.multiset = cursor.at("MULTISET");
      cursor.next();
    } else if (cursor.accept("VOLATILE")) {
      table.kind = TableKind::Volatile;
    } else if (cursor.accept("GLOBAL TEMPORARY")) {
      table.kind = TableKind::GlobalTemporary;
    } else if (cursor.at_any({"TEMPORARY TABLE", "TEMP TABLE"})) {
      cursor.refuse("CREATE TEMPORARY TABLE", "Use CREATE VOLATILE TABLE.");
    } else if (cursor.position() == start + 1) {
      cursor.rewind(start);
      return false;
    } else {
      cursor.expect("TABLE");
    }
  }
  return true;
}

void parse_elements(Cursor& cursor, syntax::TableElements& elements, Warnings& warnings) {
  cursor.expect("(");
  do {
    parse_table_element(cursor, elements, warnings);
  } while (cursor.accept(","));
  if (!cursor.accept(")")) cursor.fail_expected("a column attribute, ',' or ')'");
}

void parse_source(Cursor& cursor, syntax::CreateTable& table) {
  if (cursor.at("(") || at_query(cursor)) {
    table.source_query = parse_query(cursor);
  } else {
    table.source_table = cursor.expect_object_name("a table name or a query in parentheses");
  }
  table.with_data = cursor.accept("WITH DATA");
  if (!table.with_data && !cursor.accept("WITH NO DATA")) {
    cursor.fail_expected("WITH DATA or WITH NO DATA");
  }
  table.with_statistics = cursor.accept_any({"AND STATISTICS", "AND STATS", "AND STAT"});
  cursor.accept_any({"AND NO STATISTICS", "AND NO STATS", "AND NO STAT"});
}

void parse_create_table(Cursor& cursor, syntax::CreateTable& table, Warnings& warnings) {
  table.name = cursor.expect_object_name("a table name");
  table.options = parse_table_options(cursor, warnings);
  if (!cursor.at("AS")) parse_elements(cursor, table.elements, warnings);
  if (cursor.accept("AS")) parse_source(cursor, table);
  table.layout = parse_table_layout(cursor, warnings);
}

void parse_modify(Cursor& cursor, syntax::AlterTable& alter, Warnings& warnings) {
  if (cursor.accept("NOT UNIQUE")) alter.unique_primary_index = false;
  if (cursor.accept("UNIQUE")) alter.unique_primary_index = true;
  if (cursor.accept("NO PRIMARY INDEX")) {
    alter.primary_index.emplace();
    alter.unique_primary_index = false;
  } else if (cursor.accept("PRIMARY INDEX")) {
    if (cursor.at_name() && cursor.at("(", 1)) cursor.next();
    if (cursor.at("(")) alter.primary_index = parse_index_columns(cursor);
  }
  if (cursor.at_any({"ADD", "DROP"})) {
    cursor.refuse("ADD RANGE or DROP RANGE",
                  "Give the whole new partitioning: MODIFY PRIMARY INDEX PARTITION BY ...");
  }
  if (cursor.accept("NOT PARTITIONED")) alter.partitioning.emplace();
  if (cursor.accept("PARTITION BY")) alter.partitioning = parse_partitioning(cursor, warnings);
  if (!alter.primary_index && !alter.unique_primary_index && !alter.partitioning) {
    cursor.fail_expected("a primary index or PARTITION BY");
  }
}

void parse_alteration(Cursor& cursor, syntax::AlterTable& alter, Warnings& warnings) {
  if (cursor.accept_any({"ADD COLUMN", "ADD"})) {
    (cursor.at("(") ? parse_elements : parse_table_element)(cursor, alter.added, warnings);
  } else if (cursor.accept("DROP CONSTRAINT")) {
    alter.dropped_constraints.push_back(cursor.expect_name("a constraint name"));
  } else if (cursor.accept("DROP CHECK")) {
    alter.dropped_constraints.emplace_back();
  } else if (cursor.at("DROP FOREIGN KEY")) {
    cursor.refuse("Dropping an unnamed foreign key", "Name it, and use DROP CONSTRAINT.");
  } else if (cursor.accept_any({"DROP COLUMN", "DROP"})) {
    alter.dropped_columns.push_back(cursor.expect_name("a column name"));
  } else if (cursor.accept_any({"RENAME COLUMN", "RENAME"})) {
    std::string from = cursor.expect_name("a column name");
    if (!cursor.accept("AS")) cursor.expect("TO");
    alter.renamed_columns.push_back({std::move(from), cursor.expect_name("the new name")});
  } else if (cursor.accept("MODIFY")) {
    parse_modify(cursor, alter, warnings);
  } else if (cursor.at_any({"REVALIDATE", "TO CURRENT"})) {
    cursor.refuse("Revalidating a table", "Use MODIFY PRIMARY INDEX PARTITION BY ...");
  } else if (auto option = accept_table_option(cursor, warnings)) {
    alter.options.push_back(std::move(*option));
  } else {
    cursor.fail_expected("ADD, DROP, RENAME or MODIFY");
  }
}

syntax::AlterTable parse_alter_table(Cursor& cursor, Warnings& warnings) {
  syntax::AlterTable alter{cursor.expect_object_name("a table name")};
  do {
    cursor.accept(",");
    parse_alteration(cursor, alter, warnings);
  } while (!at_statement_end(cursor));
  return alter;
}

// Teradata's "INDEX (a), INDEX (b) ON t", or the standard "INDEX name ON t (a)".
syntax::CreateIndex parse_create_index(Cursor& cursor) {
  syntax::CreateIndex create;
  do {
    const bool unique = cursor.accept("UNIQUE");
    cursor.expect("INDEX");
    create.indexes.push_back(parse_index(cursor));
    create.indexes.back().unique = unique;
  } while (!create.indexes.back().columns.empty() && cursor.accept(","));
  cursor.expect("ON");
  cursor.accept("TEMPORARY");
  create.table = cursor.expect_object_name("a table name");
  if (create.indexes.back().columns.empty()) {
    create.indexes.back().columns = parse_index_columns(cursor);
  }
  return create;
}

}  // namespace

ParsedStatement parse_table_statement(Cursor& cursor, Warnings& warnings) {
  if (syntax::CreateTable table; accept_create_table(cursor, table)) {
    parse_create_table(cursor, table, warnings);
    return table;
  }
  if (cursor.accept("ALTER TABLE")) return parse_alter_table(cursor, warnings);
  if (cursor.at_any({"CREATE INDEX", "CREATE UNIQUE INDEX"})) {
    cursor.next();
    return parse_create_index(cursor);
  }
  if (cursor.accept("DROP INDEX")) {
    syntax::IndexDefinition index = parse_index(cursor);
    cursor.expect("ON");
    cursor.accept("TEMPORARY");
    return syntax::DropIndex{cursor.expect_object_name("a table name"), std::move(index)};
  }
  return std::nullopt;
}

}  // namespace ampsim::pe::parser
