#include <cstdio>

#include "core/text.hpp"
#include "pe/parser/statements/rules.hpp"

// Transactions and the session's settings.
namespace ampsim::pe::parser {
namespace {

using Action = syntax::TransactionControl::Action;

syntax::TransactionControl parse_rollback(Cursor& cursor) {
  syntax::TransactionControl rollback{Action::RollBack};
  if (cursor.peek().kind == TokenKind::String) rollback.message = cursor.next().text;
  if (cursor.accept("FROM")) rollback.from = parse_table_references(cursor);
  if (cursor.accept("WHERE")) rollback.condition = parse_expression(cursor);
  return rollback;
}

// Minutes east of UTC, from LOCAL, INTERVAL '-05:00' HOUR TO MINUTE, 'GMT+1' or 2.
int parse_time_zone(Cursor& cursor) {
  if (cursor.accept_any({"LOCAL", "USER"})) return 0;
  const bool is_interval = cursor.accept("INTERVAL");
  bool is_west = cursor.accept("-");
  cursor.accept("+");
  std::string text = to_upper(cursor.peek().text);
  if (text.starts_with("GMT") || text.starts_with("UTC"))
    text.replace(0, 3, text.size() > 3 ? "" : "0");
  if (text.starts_with('-')) is_west = !is_west;
  int hours = 0;
  unsigned minutes = 0;
  char rest = 0;
  const int fields = std::sscanf(text.c_str(), "%3d:%2u%c", &hours, &minutes, &rest);
  if (fields < 1 || fields > 2 || std::abs(hours) > 14 || minutes > 59 ||
      text.find('.') != std::string::npos) {
    cursor.refuse("This time zone", "Give its offset, as in INTERVAL '-05:00' HOUR TO MINUTE.");
  }
  cursor.next();
  if (is_interval) cursor.expect("HOUR TO MINUTE");
  return (is_west ? -1 : 1) * (std::abs(hours) * 60 + static_cast<int>(minutes));
}

syntax::SetSession parse_set_session(Cursor& cursor) {
  if (cursor.accept("DATABASE")) return {.default_database = cursor.expect_name("a database name")};
  if (cursor.accept("DATEFORM =")) {
    const bool ansi_dates = cursor.accept("ANSIDATE");
    if (!ansi_dates && !cursor.accept("INTEGERDATE")) {
      cursor.fail_expected("ANSIDATE or INTEGERDATE");
    }
    return {.ansi_dates = ansi_dates};
  }
  // With one user at a time and one character set, none of these can change anything.
  if (!cursor.at_any({"ACCOUNT", "CHARACTERISTICS", "COLLATION ASCII", "COLLATION HOST",
                      "CHARACTER SET UNICODE PASS THROUGH", "CALENDAR = TERADATA"})) {
    cursor.refuse(fmt::format("SET SESSION {}", to_upper(cursor.peek().text)),
                  "Only DATABASE, DATEFORM and the time zone can be changed.");
  }
  skip_to_statement_end(cursor);
  return {};
}

syntax::SetQueryBand parse_query_band(Cursor& cursor) {
  syntax::SetQueryBand band;
  cursor.expect("=");
  if (!cursor.accept("NONE")) band.pairs = cursor.expect_string("'name=value;' pairs or NONE");
  band.update = cursor.accept("UPDATE");
  band.for_transaction = cursor.accept("FOR TRANSACTION");
  if (!band.for_transaction && !cursor.accept_any({"FOR SESSION VOLATILE", "FOR SESSION"})) {
    cursor.fail_expected("FOR SESSION or FOR TRANSACTION");
  }
  return band;
}

}  // namespace

ParsedStatement parse_session_statement(Cursor& cursor, Warnings& warnings) {
  using syntax::TransactionControl;
  if (cursor.accept_any({"BT", "BEGIN TRANSACTION"})) return TransactionControl{Action::Begin};
  if (cursor.accept_any({"ET", "END TRANSACTION"})) return TransactionControl{Action::End};
  if (cursor.accept_any({"COMMIT WORK", "COMMIT"})) {
    cursor.accept("RELEASE");
    return TransactionControl{Action::Commit};
  }
  if (cursor.accept_any({"ROLLBACK WORK", "ROLLBACK", "ABORT"})) return parse_rollback(cursor);
  if (cursor.at("DATABASE") || cursor.accept_any({"SET SESSION", "SS"})) {
    return parse_set_session(cursor);
  }
  if (cursor.accept("SET TIME ZONE")) {
    return syntax::SetSession{.time_zone_minutes = parse_time_zone(cursor)};
  }
  if (cursor.accept("SET QUERY_BAND")) return parse_query_band(cursor);
  if (cursor.accept("DIAGNOSTIC")) {
    warn_not_modelled(warnings, "DIAGNOSTIC", "plans and EXPLAIN stay as they are");
    skip_to_statement_end(cursor);
    return syntax::SetSession{};
  }
  return std::nullopt;
}

}  // namespace ampsim::pe::parser
