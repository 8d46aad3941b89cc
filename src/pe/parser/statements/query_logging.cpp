#include "pe/parser/statements/rules.hpp"

// BEGIN, REPLACE, END, FLUSH and SHOW QUERY LOGGING.
namespace ampsim::pe::parser {
namespace {

using LoggingAction = syntax::QueryLogging::Action;

// Whatever WITH asks for is logged anyway, or does not exist here.
void parse_logging_options(Cursor& cursor, syntax::QueryLogging& logging, Warnings& warnings) {
  while (!cursor.at("ON") && !at_statement_end(cursor)) {
    if (cursor.accept("WITH NONE")) {
      logging.action = LoggingAction::End;
    } else if (cursor.accept("SQLTEXT =")) {
      logging.text_length = cursor.expect_integer("a number of characters");
    } else if (cursor.accept("SQLTEXT")) {
      logging.text_length = UINT32_MAX;
    } else if (cursor.accept_any({"THRESHOLD", "SUMMARY"})) {
      warn_not_modelled(warnings, "A THRESHOLD or SUMMARY", "every statement is logged in full");
    } else {
      cursor.next();
    }
  }
}

void parse_logged_users(Cursor& cursor, syntax::QueryLogging& logging) {
  cursor.expect("ON");
  if (cursor.accept("ALL")) {
    cursor.accept("RULES");
  } else if (!cursor.at("APPLNAME =")) {
    do {
      logging.users.push_back(cursor.expect_name("ALL or a user's name"));
    } while (cursor.accept(","));
  }
  if (cursor.at_any({"ACCOUNT =", "APPLNAME ="})) {
    cursor.refuse("Logging by account or application", "Name users, or ALL.");
  }
}

}  // namespace

ParsedStatement parse_logging_statement(Cursor& cursor, Warnings& warnings) {
  syntax::QueryLogging logging;
  if (cursor.accept("FLUSH QUERY LOGGING")) {
    skip_to_statement_end(cursor);
    return logging;
  }
  if (cursor.accept_any({"BEGIN QUERY LOGGING", "REPLACE QUERY LOGGING"})) {
    logging.action = LoggingAction::Begin;
  } else if (cursor.accept("END QUERY LOGGING")) {
    logging.action = LoggingAction::End;
  } else if (cursor.accept("SHOW QUERY LOGGING")) {
    logging.action = LoggingAction::Show;
  } else {
    return std::nullopt;
  }
  parse_logging_options(cursor, logging, warnings);
  parse_logged_users(cursor, logging);
  return logging;
}

}  // namespace ampsim::pe::parser
