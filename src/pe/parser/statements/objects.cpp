#include <fmt/format.h>

#include "core/text.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/parser/statements/request.hpp"
#include "pe/parser/statements/rules.hpp"

// Views, join indexes and macros; DROP and RENAME of any object.
namespace ampsim::pe::parser {
namespace {

using syntax::ObjectKind;

std::string parse_query_text(Cursor& cursor) {
  const size_t start = cursor.position();
  parse_query(cursor);
  return std::string(cursor.text_since(start));
}

syntax::CreateView parse_view(Cursor& cursor, bool is_recursive) {
  syntax::CreateView view{cursor.expect_object_name("a view name")};
  if (is_recursive || cursor.at("(")) view.column_names = cursor.expect_name_list("a column name");
  cursor.expect("AS");
  view.query = parse_query_text(cursor);
  if (cursor.at("WITH CHECK OPTION")) {
    cursor.refuse("WITH CHECK OPTION", "Put a CHECK constraint on the table.");
  }
  if (is_recursive) {
    view.query =
        fmt::format("WITH RECURSIVE {0} ({1}) AS ({2}) SELECT * FROM {0}",
                    quoted_name(view.name.name), quoted_names(view.column_names), view.query);
  }
  return view;
}

std::string parse_join_index_query(Cursor& cursor) {
  const size_t start = cursor.position();
  const syntax::Query query = parse_query(cursor);
  if (!query.select) return std::string(cursor.text_since(start));
  for (const syntax::SelectItem& item : query.select->items) {
    using Kind = syntax::Expression::Kind;
    if (item.value.kind == Kind::Row) {
      cursor.refuse("A row-compressed join index", "List its columns without parentheses.");
    }
    if (item.value.kind == Kind::Column && same_name(item.value.text, "ROWID")) {
      cursor.refuse("ROWID in a join index", "List every column that its queries need.");
    }
  }
  return std::string(cursor.text_since(start));
}

// A hash index is a join index of one table, written in another way.
void parse_hash_index(Cursor& cursor, syntax::CreateJoinIndex& index) {
  const std::string columns = quoted_names(parse_index_columns(cursor));
  cursor.expect("ON");
  const size_t table = cursor.position();
  cursor.expect_object_name("a table name");
  index.query = fmt::format("SELECT {} FROM {}", columns, cursor.text_since(table));
  if (cursor.accept("BY")) index.layout.primary_index = {.columns = parse_index_columns(cursor)};
  skip_to_statement_end(cursor);
}

syntax::CreateJoinIndex parse_join_index(Cursor& cursor, size_t start, Warnings& warnings) {
  const bool is_hash_index = cursor.accept("HASH INDEX");
  if (!is_hash_index) cursor.expect("JOIN INDEX");
  syntax::CreateJoinIndex index{.name = cursor.expect_object_name("an index name")};
  parse_table_options(cursor, warnings);
  if (is_hash_index) {
    parse_hash_index(cursor, index);
  } else {
    cursor.expect("AS");
    index.query = parse_join_index_query(cursor);
    index.layout = parse_table_layout(cursor, warnings);
  }
  index.text = cursor.text_since(start);
  return index;
}

syntax::CreateMacro parse_macro(Cursor& cursor) {
  syntax::CreateMacro macro{cursor.expect_object_name("a macro name")};
  if (cursor.accept("(")) {
    do {
      macro.parameters.push_back(parse_parameter(cursor));
    } while (cursor.accept(","));
    cursor.expect(")");
  }
  cursor.expect("AS");
  cursor.expect("(");
  do {
    // The macro's text is stored, and would hold the password.
    if (cursor.at_any({"CREATE USER", "MODIFY USER"})) {
      cursor.refuse("Defining a user in a macro", "Run the statement directly.");
    }
    macro.statements.push_back(parse_statement(cursor));
    if (!cursor.at(")")) cursor.expect(";");
  } while (!cursor.accept(")"));
  return macro;
}

syntax::ExecuteMacro parse_execute(Cursor& cursor) {
  syntax::ExecuteMacro execute{cursor.expect_object_name("a macro name")};
  if (!cursor.accept("(") || cursor.accept(")")) return execute;
  do {
    syntax::MacroArgument& argument = execute.arguments.emplace_back();
    if (cursor.at_name() && cursor.at("=", 1)) {
      argument.name = cursor.next().text;
      cursor.next();
    }
    if (!cursor.at_any({",", ")"})) argument.value = parse_value(cursor);
  } while (cursor.accept(","));
  cursor.expect(")");
  return execute;
}

ParsedStatement parse_definition(Cursor& cursor, Warnings& warnings) {
  const size_t start = cursor.position();
  const bool replace = cursor.at_any({"REPLACE", "CREATE OR REPLACE"});
  const auto with_text = [&](auto definition) {
    definition.replace = replace;
    definition.text = cursor.text_since(start);
    return definition;
  };
  if (cursor.accept("CV")) return with_text(parse_view(cursor, false));
  if (cursor.accept("CM")) return with_text(parse_macro(cursor));
  if (!cursor.accept_any({"CREATE OR REPLACE", "CREATE", "REPLACE"})) return std::nullopt;
  if (cursor.accept("VIEW")) return with_text(parse_view(cursor, false));
  if (cursor.accept("RECURSIVE VIEW")) return with_text(parse_view(cursor, true));
  if (cursor.accept("MACRO")) return with_text(parse_macro(cursor));
  if (cursor.at_any({"JOIN INDEX", "HASH INDEX"})) return parse_join_index(cursor, start, warnings);
  cursor.rewind(start);
  return std::nullopt;
}

ParsedStatement parse_drop_or_rename(Cursor& cursor) {
  const size_t start = cursor.position();
  const bool is_drop = cursor.accept("DROP");
  if (!is_drop && !cursor.accept("RENAME")) return std::nullopt;
  const bool rows_only = is_drop && cursor.at("TEMPORARY TABLE") && cursor.accept("TEMPORARY");
  const std::optional<ObjectKind> kind = accept_object_kind(cursor);
  if (!kind) {
    cursor.rewind(start);
    return std::nullopt;
  }
  const bool if_exists = is_drop && cursor.accept("IF EXISTS");
  syntax::ObjectName name = cursor.expect_object_name("a name");
  if (is_drop) {
    cursor.accept("ALL");
    return syntax::Drop{*kind, std::move(name), if_exists, rows_only};
  }
  if (kind == ObjectKind::Database) {
    cursor.refuse("Renaming a database", "Create another, and copy the tables into it.");
  }
  if (!cursor.accept("AS")) cursor.expect("TO");
  return syntax::Rename{*kind, std::move(name), cursor.expect_object_name("the new name")};
}

}  // namespace

std::optional<ObjectKind> accept_object_kind(Cursor& cursor) {
  if (cursor.accept("TABLE")) return ObjectKind::Table;
  if (cursor.accept("VIEW")) return ObjectKind::View;
  if (cursor.accept_any({"JOIN INDEX", "HASH INDEX"})) return ObjectKind::JoinIndex;
  if (cursor.accept("MACRO")) return ObjectKind::Macro;
  if (cursor.accept_any({"DATABASE", "USER"})) return ObjectKind::Database;
  return std::nullopt;
}

ParsedStatement parse_object_statement(Cursor& cursor, Warnings& warnings) {
  if (cursor.accept_any({"EXEC", "EXECUTE"})) return parse_execute(cursor);
  if (ParsedStatement definition = parse_definition(cursor, warnings)) return definition;
  return parse_drop_or_rename(cursor);
}

}  // namespace ampsim::pe::parser
