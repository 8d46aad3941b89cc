// SHOW and HELP STATISTICS.
#include <fmt/format.h>

#include "expr/values/print.hpp"
#include "pe/binder/binder.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/objects.hpp"
#include "pe/statements/statements.hpp"
#include "pe/statements/statistics.hpp"

namespace ampsim::pe {
namespace {

// For a view, the tables under it.
std::vector<TablePointer> tables_with_statistics(const syntax::ObjectName& name,
                                                 const StatementContext& context) {
  std::vector<TablePointer> tables;
  for (const CatalogObject& object : with_sources(context.object(name), context)) {
    const TablePointer table = object_as<Table>(object);
    if (table && !table->statistics_requests.empty()) tables.push_back(table);
  }
  if (tables.empty()) fail_without_statistics(name.name);
  return tables;
}

std::vector<Value> help_row(const StatisticsRequest& request, const Table& table) {
  const bool is_summary = request.expressions.empty();
  const Value time = Value::of_integer(request.collected_at);
  const std::string subject = fmt::to_string(fmt::join(request.expressions, ","));
  std::vector<Value> row{Value::of_text(expr::print_value(time, {TypeId::Timestamp})),
                         {},
                         Value::of_text(is_summary ? "*" : subject),
                         Value::of_integer(request.rows),
                         {},
                         {},
                         Value::of_text(table.name)};
  const ColumnStatistics* known = statistics_of(request, table);
  if (known == nullptr) return row;
  row[1] = Value::of_integer(is_summary ? known->rows : known->distinct_values);
  if (!is_summary) row[4] = Value::of_integer(known->null_rows);
  if (!known->frequent_values.empty()) row[5] = Value::of_integer(known->frequent_values[0].rows);
  return row;
}

std::string using_clause(const StatisticsRequest& request) {
  std::vector<std::string> options;
  if (request.sample_percent == 0) {
    options.emplace_back("SYSTEM SAMPLE");
  } else if (request.sample_percent < 100) {
    options.push_back(fmt::format("SAMPLE {} PERCENT", request.sample_percent));
  }
  if (request.intervals != StatisticsRequest().intervals) {
    options.push_back(fmt::format("MAXINTERVALS {}", request.intervals));
  }
  return options.empty() ? "" : fmt::format(" USING {}", fmt::join(options, " AND "));
}

std::vector<Type> subject_types(const ColumnStatistics& statistics, const Table& table,
                                const StatementContext& context) {
  std::vector<Type> types;
  for (const uint32_t position : statistics.columns) types.push_back(table.columns[position].type);
  for (const std::string& text : statistics.expressions) {
    const binder::Context& session = context.binder_context();
    types.push_back(names_partition(text)
                        ? kBigInt
                        : binder::bind_value(parser::parse_expression(text), session, &table).type);
  }
  return types;
}

// As comments, so that the whole text still runs.
std::string counted_values(const ColumnStatistics& statistics, const std::vector<Type>& types) {
  const auto list = [&](const std::vector<Value>& values) {
    std::vector<std::string> texts;
    for (const Value& value : values) {
      texts.push_back(expr::print_value(value, types[texts.size() % types.size()]));
      std::erase_if(texts.back(), [](char letter) { return letter == '\n' || letter == '\r'; });
    }
    return fmt::to_string(fmt::join(texts, ", "));
  };
  std::string text = fmt::format("\n  -- {} rows, {} distinct values, {} with a NULL",
                                 statistics.rows, statistics.distinct_values, statistics.null_rows);
  for (const FrequentValue& frequent : statistics.frequent_values) {
    text += fmt::format("\n  -- {} of: {}", frequent.rows, list(frequent.values));
  }
  if (!statistics.histogram.empty()) text += "\n  -- Histogram: " + list(statistics.histogram);
  return text;
}

// Neighbours with the same options share a statement.
void add_statements(const Table& table, bool with_values, const StatementContext& context,
                    std::vector<std::string>& lines) {
  const std::string ending = fmt::format("ON {};", parser::quoted_name(table.database, table.name));
  const std::vector<StatisticsRequest>& requests = table.statistics_requests;
  const auto continues = [&](size_t index) {
    return index > 1 && index < requests.size() &&
           using_clause(requests[index]) == using_clause(requests[index - 1]);
  };
  // The first request is the summary.
  if (requests.size() == 1) lines.push_back("COLLECT SUMMARY STATISTICS " + ending);
  for (size_t index = 1; index < requests.size(); ++index) {
    const StatisticsRequest& request = requests[index];
    if (!continues(index)) lines.push_back("COLLECT STATISTICS" + using_clause(request));
    std::string target = fmt::format("  COLUMN ( {} )", fmt::join(sql_of(request, table), ", "));
    if (!request.name.empty()) target += " AS " + parser::quoted_name(request.name);
    if (continues(index + 1)) target += ",";
    if (const ColumnStatistics* known = with_values ? statistics_of(request, table) : nullptr) {
      target += counted_values(*known, subject_types(*known, table, context));
    }
    lines.push_back(std::move(target));
    if (!continues(index + 1)) lines.push_back(ending);
  }
}

}  // namespace

void run(const syntax::ShowStatistics& statement, StatementContext& context) {
  std::vector<std::string> lines;
  for (const TablePointer& table : tables_with_statistics(statement.table, context)) {
    add_statements(*table, statement.with_values, context, lines);
  }
  answer_with_definition(fmt::to_string(fmt::join(lines, "\n")), context.result);
}

void help_statistics(const syntax::ObjectName& name, StatementContext& context) {
  std::vector<std::vector<Value>> rows;
  for (const TablePointer& table : tables_with_statistics(name, context)) {
    for (const auto& request : table->statistics_requests)
      rows.push_back(help_row(request, *table));
  }
  answer_with_rows({"Collected", "Unique Values", "Column Names", "Row Count", "Null Count",
                    "High Mode Frequency", "Table Name"},
                   rows, context.result);
}

}  // namespace ampsim::pe
