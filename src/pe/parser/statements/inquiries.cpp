#include "pe/parser/statements/rules.hpp"

// SHOW, HELP and COMMENT.
namespace ampsim::pe::parser {
namespace {

using syntax::ObjectKind;
using Topic = syntax::Help::Topic;

// "[database.]table.column". Gives the column, which is empty for an asterisk.
std::string parse_column_path(Cursor& cursor, syntax::ObjectName& table) {
  table.name = cursor.expect_name("a table name");
  cursor.expect(".");
  if (cursor.at(".", 1)) {
    table = {table.name, cursor.expect_name("a table name")};
    cursor.next();
  }
  return cursor.accept("*") ? "" : cursor.expect_name("a column name");
}

syntax::Show parse_show(Cursor& cursor) {
  cursor.accept("QUALIFIED");
  if (at_query(cursor)) return {.query = parse_query(cursor)};
  cursor.accept("TEMPORARY");
  const std::optional<ObjectKind> kind = accept_object_kind(cursor);
  if (!kind) cursor.fail_expected("TABLE, VIEW, MACRO, JOIN INDEX, STATISTICS or a query");
  if (kind == ObjectKind::Database) cursor.refuse("SHOW DATABASE", "Use HELP DATABASE.");
  return {*kind, cursor.expect_object_name("a name")};
}

syntax::Help parse_help_column(Cursor& cursor) {
  syntax::Help help;
  const bool is_qualified = cursor.at(".", 1);
  do {
    std::string column = is_qualified         ? parse_column_path(cursor, help.name)
                         : cursor.accept("*") ? ""
                                              : cursor.expect_name("a column name");
    if (!column.empty()) help.columns.push_back(std::move(column));
  } while (!is_qualified && cursor.accept(","));
  if (!is_qualified) {
    cursor.expect("FROM");
    help.name = cursor.expect_object_name("a table name");
  }
  return help;
}

syntax::Help parse_help(Cursor& cursor) {
  if (cursor.accept("SESSION")) return {Topic::Session};
  if (cursor.accept("COLUMN")) return parse_help_column(cursor);
  if (cursor.accept("VOLATILE TABLE")) {
    if (at_statement_end(cursor)) return {Topic::VolatileTables};
    return {Topic::Columns, cursor.expect_object_name("a table name")};
  }
  cursor.accept("TEMPORARY");
  if (cursor.accept("INDEX")) return {Topic::Indexes, cursor.expect_object_name("a table name")};
  const std::optional<ObjectKind> kind = accept_object_kind(cursor);
  if (!kind) {
    cursor.fail_expected("TABLE, VIEW, COLUMN, INDEX, STATISTICS, MACRO, DATABASE or SESSION");
  }
  syntax::Help help{Topic::Columns, cursor.expect_object_name("a name")};
  if (kind == ObjectKind::Macro) help.topic = Topic::Macro;
  if (kind == ObjectKind::Database) help.topic = Topic::Database;
  return help;
}

syntax::Comment parse_comment(Cursor& cursor) {
  syntax::Comment comment;
  cursor.accept("ON");
  if (cursor.accept("COLUMN") || (cursor.at(".", 1) && cursor.at(".", 3))) {
    comment.kind = ObjectKind::Column;
    comment.column = parse_column_path(cursor, comment.name);
  } else {
    comment.kind = accept_object_kind(cursor).value_or(ObjectKind::Any);
    comment.name = cursor.expect_object_name("a name");
  }
  if (cursor.accept_any({"AS", "IS"}) || !at_statement_end(cursor)) {
    comment.text = cursor.expect_string("the comment in quotes");
  }
  return comment;
}

}  // namespace

ParsedStatement parse_inquiry(Cursor& cursor, Warnings& /*warnings*/) {
  if (cursor.accept("SHOW")) return parse_show(cursor);
  if (cursor.accept("HELP")) return parse_help(cursor);
  if (cursor.accept("COMMENT")) return parse_comment(cursor);
  return std::nullopt;
}

}  // namespace ampsim::pe::parser
