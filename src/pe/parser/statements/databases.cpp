#include "pe/parser/statements/rules.hpp"

// Databases, users and their rights.
namespace ampsim::pe::parser {
namespace {

syntax::Expression parse_space(Cursor& cursor, Warnings& warnings) {
  syntax::Expression bytes = parse_value(cursor);
  cursor.accept("BYTES");
  if (cursor.accept("SKEW =") && !cursor.accept("DEFAULT")) {
    parse_value(cursor);
    warn_not_modelled(warnings, "SKEW", "each AMP gets exactly its share of the limit");
  }
  cursor.accept("PERCENT");
  return bytes;
}

// A value of no use here. A password can be several tokens, such as 1st-try.
void skip_value(Cursor& cursor) {
  if (cursor.at("(")) return skip_parentheses(cursor);
  size_t end = cursor.peek().begin;
  while (cursor.peek().begin == end && !cursor.at(",") && !at_statement_end(cursor)) {
    if (cursor.peek().kind == TokenKind::Invalid) {
      cursor.fail_here(ErrorCode::Syntax, "Put this value in double quotes.");
    }
    end = cursor.next().end;
  }
}

void parse_attribute(Cursor& cursor, syntax::DefineDatabase& database, Warnings& warnings) {
  if (cursor.accept_any({"PERM =", "PERMANENT ="})) {
    database.perm = parse_space(cursor, warnings);
  } else if (cursor.accept("SPOOL =")) {
    database.spool = parse_space(cursor, warnings);
  } else if (cursor.accept("TEMPORARY =")) {
    database.temporary = parse_space(cursor, warnings);
  } else if (cursor.accept("DEFAULT DATABASE =")) {
    database.default_database = cursor.accept("NULL") ? "" : cursor.expect_name("a database name");
  } else if (cursor.accept_any({"PASSWORD =", "ACCOUNT =", "DEFAULT ROLE =", "DEFAULT MAP =",
                                "DEFAULT CHARACTER SET"})) {
    skip_value(cursor);
    cursor.accept_any({"FOR USER", "OVERRIDE ON ERROR", "OVERRIDE NOT ON ERROR"});
  } else if (cursor.at_any(
                 {"PROFILE =", "STARTUP =", "COLLATION =", "DATEFORM =", "TIME ZONE ="})) {
    warn_not_modelled(warnings, cursor.peek().text, "a logon starts with the usual settings");
    while (!cursor.at(",") && !at_statement_end(cursor)) skip_value(cursor);
  } else if (!accept_table_option(cursor, warnings)) {
    cursor.fail_expected("PERM =, SPOOL = or another attribute");
  }
}

syntax::DefineDatabase parse_database_definition(Cursor& cursor, Warnings& warnings) {
  syntax::DefineDatabase database{.is_new = !cursor.at("MODIFY"), .is_user = cursor.at("USER", 1)};
  if (!cursor.accept("CD")) cursor.rewind(cursor.position() + 2);
  database.name = cursor.expect_name("a name");
  if (database.is_new && cursor.accept("FROM")) database.owner = cursor.expect_name("the owner");
  if (at_statement_end(cursor)) return database;
  cursor.expect("AS");
  do {
    parse_attribute(cursor, database, warnings);
  } while (cursor.accept(",") || !at_statement_end(cursor));
  return database;
}

}  // namespace

ParsedStatement parse_database_statement(Cursor& cursor, Warnings& warnings) {
  if (cursor.at_any({"CREATE DATABASE", "CREATE USER", "CD", "MODIFY DATABASE", "MODIFY USER"})) {
    return parse_database_definition(cursor, warnings);
  }
  if (cursor.accept_any({"DELETE DATABASE", "DELETE USER", "DEL DATABASE", "DEL USER"})) {
    syntax::DeleteDatabase deletion{cursor.expect_name("a database name")};
    cursor.accept("ALL");
    return deletion;
  }
  if (cursor.at_any({"GRANT", "REVOKE", "CREATE ROLE", "DROP ROLE", "SET ROLE"})) {
    const std::string feature = cursor.at("ROLE", 1) ? "A role" : cursor.peek().text;
    warn_not_modelled(warnings, feature, "there are no access rights, and anyone may do anything");
    skip_to_statement_end(cursor);
    return syntax::SetSession{};
  }
  return std::nullopt;
}

}  // namespace ampsim::pe::parser
