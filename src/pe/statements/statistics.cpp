#include "pe/statements/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "expr/values/print.hpp"
#include "pe/binder/binder.hpp"
#include "pe/optimizer/collect_statistics.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/objects.hpp"
#include "pe/statements/statements.hpp"

// COLLECT, DROP, SHOW and HELP STATISTICS.
namespace ampsim::pe {
namespace {

constexpr std::string_view kPartition = "PARTITION";

// Ascending. Nothing unless the request is for plain columns alone.
std::optional<std::vector<uint32_t>> plain_columns(const StatisticsRequest& request,
                                                   const Table& table) {
  std::vector<uint32_t> positions;
  for (const std::string& expression : request.expressions) {
    const std::optional<uint32_t> position = table.find_column(expression);
    if (!position) return std::nullopt;
    positions.push_back(*position);
  }
  std::sort(positions.begin(), positions.end());
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

bool same_subject(const StatisticsRequest& left, const StatisticsRequest& right) {
  return std::is_permutation(left.expressions.begin(), left.expressions.end(),
                             right.expressions.begin(), right.expressions.end(), same_name);
}

std::vector<std::string> columns_of_index(const std::string& name, const Table& table) {
  if (same_name(name, table.primary_index_name)) return column_names(table, table.primary_index);
  for (const SecondaryIndex& index : table.secondary_indexes) {
    if (same_name(name, index.name)) return column_names(table, index.columns);
  }
  fail(ErrorCode::NoSuchObject, "{} has no index named {}.", table.name, name);
}

StatisticsRequest resolve(const syntax::StatisticsTarget& target, const Table& table,
                          const StatementContext& context) {
  if (!target.index_name.empty()) return {target.name, columns_of_index(target.index_name, table)};
  for (const StatisticsRequest& known : table.statistics_requests) {
    if (target.expressions.size() == 1 && same_name(known.name, target.expressions[0]))
      return known;
  }
  StatisticsRequest request{target.name, target.expressions};
  for (std::string& expression : request.expressions) {
    if (const std::optional<uint32_t> position = table.find_column(expression)) {
      expression = table.columns[*position].name;
    } else if (expression != kPartition) {
      parser::Cursor cursor(expression);
      if (cursor.at_name() && cursor.peek().text == expression) table.column_position(expression);
      binder::bind_value(parser::parse_expression(cursor), context.binder_context(), &table);
    }
  }
  return request;
}

// Gives whether there was anything to forget.
bool forget(const StatisticsRequest& request, Table& table) {
  const auto columns = plain_columns(request, table);
  std::erase_if(table.statistics, [&](const auto& known) { return known.columns == columns; });
  return std::erase_if(table.statistics_requests,
                       [&](const auto& known) { return same_subject(known, request); }) > 0;
}

void collect(StatisticsRequest request, const TablePointer& source, Table& table,
             StatementContext& context) {
  forget(request, table);
  if (const auto columns = plain_columns(request, table)) {
    table.statistics.push_back(collect_statistics(source, *columns, context.runner));
  } else if (request.expressions.size() > 1 || request.expressions[0] != kPartition) {
    context.warn(fmt::format(
        "Statistics on ({}) are recorded but not modelled: only those on columns guide a plan.",
        fmt::join(request.expressions, ", ")));
  }
  request.rows = source->row_count();
  request.collected_at = context.binder_context().statement_time;
  table.statistics_requests.push_back(std::move(request));
}

[[noreturn]] void fail_without_statistics(std::string_view name) {
  fail(ErrorCode::NoStatistics, "There are no such statistics defined for {}.", name);
}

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

std::vector<Value> describe(const StatisticsRequest& request, const Table& table) {
  const Value time = Value::of_integer(request.collected_at);
  std::vector<Value> row{Value::of_text(expr::print_value(time, {TypeId::Timestamp})),
                         {},
                         Value::of_text(fmt::to_string(fmt::join(request.expressions, ","))),
                         Value::of_integer(request.rows),
                         {},
                         {},
                         Value::of_text(table.name)};
  const auto columns = plain_columns(request, table);
  for (const ColumnStatistics& known : table.statistics) {
    if (known.columns != columns) continue;
    row[1] = Value::of_integer(known.distinct_values);
    row[4] = Value::of_integer(known.null_rows);
    if (!known.frequent_values.empty()) row[5] = Value::of_integer(known.frequent_values[0].rows);
  }
  return row;
}

std::string collect_statement(const Table& table) {
  std::vector<std::string> targets;
  for (const StatisticsRequest& request : table.statistics_requests) {
    std::vector<std::string> parts = request.expressions;
    for (std::string& part : parts) {
      if (table.find_column(part)) part = parser::quoted_name(part);
    }
    targets.push_back(fmt::format("COLUMN ( {} )", fmt::join(parts, ", ")));
    if (!request.name.empty()) targets.back() += " AS " + parser::quoted_name(request.name);
  }
  return fmt::format("COLLECT STATISTICS\n  {}\nON {};", fmt::join(targets, ",\n  "),
                     parser::quoted_name(table.database, table.name));
}

}  // namespace

const ColumnStatistics* statistics_of(const StatisticsRequest& request, const Table& table) {
  const auto columns = plain_columns(request, table);
  for (const ColumnStatistics& known : table.statistics) {
    if (known.columns == columns) return &known;
  }
  return nullptr;
}

void forget_expression_statistics(Table& table) {
  std::erase_if(table.statistics, [](const auto& known) { return !known.expressions.empty(); });
}

void run(const syntax::CollectStatistics& statement, StatementContext& context) {
  const ViewPointer view = object_as<View>(context.object(statement.table));
  if (view && view->is_join_index) {
    context.warn("A join index holds no rows, so it has no statistics.");
    context.result.message = "Update completed. No rows changed.";
    return;
  }
  const TablePointer source = context.table(statement.table);
  std::vector<syntax::StatisticsTarget> targets = statement.targets;
  if (targets.empty() && !statement.summary_only) {
    // A copy is made by collecting the same statistics from this table's own rows.
    const TablePointer model = statement.copy_from ? context.table(*statement.copy_from) : source;
    for (const auto& known : model->statistics_requests) {
      targets.push_back({known.name, known.expressions});
    }
    if (targets.empty()) fail_without_statistics(model->name);
  }
  const auto table = std::make_shared<Table>(*source);
  for (const auto& target : targets) {
    collect(resolve(target, *source, context), source, *table, context);
  }
  context.replace(source, table);
  // Teradata counts the table's summary too.
  context.result.activity_count = targets.size() + 1;
  context.result.message =
      fmt::format("Update completed. {} changed.", counted(context.result.activity_count, "row"));
}

void run(const syntax::DropStatistics& statement, StatementContext& context) {
  const TablePointer old_table = context.table(statement.table);
  std::vector<StatisticsRequest> requests;
  for (const auto& target : statement.targets) {
    requests.push_back(resolve(target, *old_table, context));
  }
  if (requests.empty()) requests = old_table->statistics_requests;
  if (requests.empty()) fail_without_statistics(old_table->name);
  const auto table = std::make_shared<Table>(*old_table);
  for (const StatisticsRequest& request : requests) {
    if (!forget(request, *table)) fail_without_statistics(table->name);
  }
  context.replace(old_table, table);
  context.result.activity_count = requests.size();
  context.result.message =
      fmt::format("Update completed. {} changed.", counted(requests.size(), "row"));
}

void run(const syntax::ShowStatistics& statement, StatementContext& context) {
  std::vector<std::string> texts;
  for (const TablePointer& table : tables_with_statistics(statement.table, context)) {
    texts.push_back(collect_statement(*table));
  }
  answer_with_definition(fmt::to_string(fmt::join(texts, "\n")), context.result);
}

void help_statistics(const syntax::ObjectName& name, StatementContext& context) {
  std::vector<std::vector<Value>> rows;
  for (const TablePointer& table : tables_with_statistics(name, context)) {
    const StatisticsRequest& latest = table->statistics_requests.back();
    rows.push_back(describe({"", {"*"}, latest.collected_at, latest.rows}, *table));
    rows.back()[1] = Value::of_integer(latest.rows);
    for (const auto& request : table->statistics_requests)
      rows.push_back(describe(request, *table));
  }
  answer_with_rows({"Collected", "Unique Values", "Column Names", "Row Count", "Null Count",
                    "High Mode Frequency", "Table Name"},
                   rows, context.result);
}

}  // namespace ampsim::pe
