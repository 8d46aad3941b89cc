#include "pe/parser/statements/rules.hpp"

// COLLECT, DROP, SHOW and HELP STATISTICS.
namespace ampsim::pe::parser {
namespace {

bool accept_verb(Cursor& cursor, std::string_view verb) {
  const size_t start = cursor.position();
  if (cursor.accept(verb) && cursor.accept_any({"STATISTICS", "STATS", "STAT"})) return true;
  cursor.rewind(start);
  return false;
}

bool at_target(const Cursor& cursor) {
  return cursor.at_any({"COLUMN", "INDEX", "UNIQUE INDEX"});
}

std::string parse_target_expression(Cursor& cursor) {
  if (cursor.accept("PARTITION")) return "PARTITION";
  const size_t start = cursor.position();
  const syntax::Expression expression = parse_expression(cursor);
  const bool is_column = expression.kind == syntax::Expression::Kind::Column;
  return is_column ? expression.text : std::string(cursor.text_since(start));
}

syntax::StatisticsTarget parse_target(Cursor& cursor) {
  if (cursor.accept_any({"INDEX", "UNIQUE INDEX"})) {
    syntax::IndexDefinition index = parse_index(cursor);
    if (index.columns.empty()) return {.index_name = std::move(index.name)};
    return {.expressions = std::move(index.columns)};
  }
  cursor.expect("COLUMN");
  syntax::StatisticsTarget target;
  const bool is_list = cursor.accept("(");
  do {
    target.expressions.push_back(parse_target_expression(cursor));
  } while (is_list && cursor.accept(","));
  if (is_list) cursor.expect(")");
  if (cursor.accept("AS")) target.name = cursor.expect_name("a name for the statistics");
  return target;
}

void parse_targets(Cursor& cursor, std::vector<syntax::StatisticsTarget>& targets) {
  if (!at_target(cursor)) return;
  do {
    targets.push_back(parse_target(cursor));
  } while (cursor.accept(","));
}

// The targets may stand before the table or, in the older spelling, after it.
syntax::ObjectName parse_table_and_targets(Cursor& cursor,
                                           std::vector<syntax::StatisticsTarget>& targets) {
  parse_targets(cursor, targets);
  cursor.accept("ON");
  cursor.accept("TEMPORARY");
  syntax::ObjectName table = cursor.expect_object_name("a table name");
  parse_targets(cursor, targets);
  return table;
}

void parse_options(Cursor& cursor, Warnings& warnings) {
  do {
    if (cursor.at("SAMPLE") || cursor.at("SYSTEM SAMPLE")) {
      warn_not_modelled(warnings, "USING SAMPLE", "the collection reads every row");
    }
    cursor.accept_any({"SYSTEM", "NO"});
    if (!cursor.accept_any({"SAMPLE", "THRESHOLD", "MAXINTERVALS", "MAXVALUELENGTH"})) {
      cursor.fail_expected("SAMPLE, THRESHOLD, MAXINTERVALS or MAXVALUELENGTH");
    }
    if (cursor.peek().kind == TokenKind::Number) cursor.next();
    cursor.accept_any({"PERCENT", "DAYS"});
  } while (cursor.accept("AND"));
  cursor.accept("FOR CURRENT");
}

syntax::CollectStatistics parse_collect(Cursor& cursor, Warnings& warnings) {
  syntax::CollectStatistics collect;
  if (cursor.accept("USING")) parse_options(cursor, warnings);
  collect.table = parse_table_and_targets(cursor, collect.targets);
  if (cursor.accept("FROM")) collect.copy_from = cursor.expect_object_name("a table name");
  if (cursor.at("VALUES")) {
    cursor.refuse("Importing statistics with VALUES", "Load the rows, then collect from them.");
  }
  return collect;
}

}  // namespace

ParsedStatement parse_statistics_statement(Cursor& cursor, Warnings& warnings) {
  if (accept_verb(cursor, "COLLECT")) return parse_collect(cursor, warnings);
  if (accept_verb(cursor, "COLLECT SUMMARY")) {
    syntax::CollectStatistics collect = parse_collect(cursor, warnings);
    collect.summary_only = true;
    return collect;
  }
  std::vector<syntax::StatisticsTarget> targets;
  if (accept_verb(cursor, "DROP")) {
    syntax::ObjectName table = parse_table_and_targets(cursor, targets);
    return syntax::DropStatistics{std::move(table), std::move(targets)};
  }
  const bool is_help = accept_verb(cursor, "HELP") || accept_verb(cursor, "HELP CURRENT");
  if (!is_help && !accept_verb(cursor, "SHOW") && !accept_verb(cursor, "SHOW CURRENT")) {
    return std::nullopt;
  }
  if (cursor.at("VALUES")) cursor.refuse("SHOW STATISTICS VALUES", "Use HELP STATISTICS.");
  syntax::ObjectName table = parse_table_and_targets(cursor, targets);
  if (is_help) return syntax::Help{syntax::Help::Topic::Statistics, std::move(table)};
  return syntax::ShowStatistics{std::move(table)};
}

}  // namespace ampsim::pe::parser
