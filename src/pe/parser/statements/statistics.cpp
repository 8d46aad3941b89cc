#include <cstdlib>

#include "pe/catalog/table.hpp"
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

double parse_amount(Cursor& cursor, std::string_view what, double least, double most) {
  const double amount = std::strtod(cursor.peek().text.c_str(), nullptr);
  if (cursor.peek().kind != TokenKind::Number || amount < least || amount > most) {
    cursor.fail_expected(fmt::format("{} from {} to {}", what, least, most));
  }
  cursor.next();
  return amount;
}

void parse_option(Cursor& cursor, syntax::CollectStatistics& collect) {
  if (cursor.accept("NO SAMPLE")) {
    collect.sample_percent = 100;
  } else if (cursor.accept_any({"SYSTEM SAMPLE", "SAMPLE"})) {
    collect.sample_percent = 0;
    if (cursor.peek().kind != TokenKind::Number) return;
    collect.sample_percent = parse_amount(cursor, "a percentage", 2, 100);
    cursor.expect("PERCENT");
  } else if (cursor.accept("THRESHOLD")) {
    const double amount = parse_amount(cursor, "a threshold", 0, 9999.99);
    const bool in_days = cursor.accept("DAYS");
    if (!in_days) cursor.expect("PERCENT");
    (in_days ? collect.threshold_days : collect.threshold_percent) = amount;
  } else if (cursor.accept_any({"SYSTEM THRESHOLD", "NO THRESHOLD"})) {
    cursor.accept_any({"PERCENT", "DAYS"});
  } else if (cursor.accept("MAXINTERVALS")) {
    collect.intervals =
        static_cast<uint32_t>(parse_amount(cursor, "a number of intervals", 0, 500));
  } else if (cursor.accept("SYSTEM MAXINTERVALS")) {
    collect.intervals = StatisticsRequest().intervals;
  } else if (cursor.accept("MAXVALUELENGTH")) {
    cursor.expect_integer("a length");  // Values are always kept whole.
  } else if (!cursor.accept("SYSTEM MAXVALUELENGTH")) {
    cursor.fail_expected("SAMPLE, THRESHOLD, MAXINTERVALS or MAXVALUELENGTH");
  }
}

syntax::CollectStatistics parse_collect(Cursor& cursor) {
  syntax::CollectStatistics collect;
  if (cursor.accept("USING")) {
    do {
      parse_option(cursor, collect);
    } while (cursor.accept("AND"));
    collect.for_current = cursor.accept("FOR CURRENT");
  }
  collect.table = parse_table_and_targets(cursor, collect.targets);
  if (cursor.accept("FROM")) collect.copy_from = cursor.expect_object_name("a table name");
  if (cursor.at("VALUES")) {
    cursor.refuse("Importing statistics with VALUES", "Load the rows, then collect from them.");
  }
  return collect;
}

}  // namespace

ParsedStatement parse_statistics_statement(Cursor& cursor, Warnings& /*warnings*/) {
  if (accept_verb(cursor, "COLLECT")) return parse_collect(cursor);
  if (accept_verb(cursor, "COLLECT SUMMARY")) {
    syntax::CollectStatistics collect = parse_collect(cursor);
    collect.summary_only = true;
    return collect;
  }
  std::vector<syntax::StatisticsTarget> targets;
  if (accept_verb(cursor, "DROP")) {
    syntax::ObjectName table = parse_table_and_targets(cursor, targets);
    return syntax::DropStatistics{std::move(table), std::move(targets)};
  }
  if (accept_verb(cursor, "HELP CURRENT") || accept_verb(cursor, "SHOW CURRENT")) {
    cursor.refuse("Listing CURRENT statistics",
                  "Leave the word out; EXPLAIN shows extrapolated sizes.");
  }
  const bool is_help = accept_verb(cursor, "HELP");
  if (!is_help && !accept_verb(cursor, "SHOW")) return std::nullopt;
  const bool with_values = !is_help && cursor.accept("VALUES");
  syntax::ObjectName table = parse_table_and_targets(cursor, targets);
  if (is_help) return syntax::Help{syntax::Help::Topic::Statistics, std::move(table)};
  return syntax::ShowStatistics{std::move(table), with_values};
}

}  // namespace ampsim::pe::parser
