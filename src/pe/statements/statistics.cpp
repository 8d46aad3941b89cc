// COLLECT and DROP STATISTICS.
#include "pe/statements/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "expr/values/calendar.hpp"
#include "pe/binder/binder.hpp"
#include "pe/optimizer/collect_statistics.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/statements.hpp"

namespace ampsim::pe {
namespace {

// Left to itself, the system samples about this many rows, and at least this percentage.
constexpr double kSystemSampleRows = 100'000;
constexpr double kLeastSystemPercent = 2;

// Statistics with nothing counted yet, but with the columns or expressions that identify them.
ColumnStatistics subject_of(const StatisticsRequest& request, const Table& table) {
  ColumnStatistics subject;
  for (const std::string& expression : request.expressions) {
    const std::optional<uint32_t> position = table.find_column(expression);
    if (!position) return {.expressions = sql_of(request, table)};
    subject.columns.push_back(*position);
  }
  std::ranges::sort(subject.columns);
  subject.columns.erase(std::unique(subject.columns.begin(), subject.columns.end()),
                        subject.columns.end());
  return subject;
}

const StatisticsRequest* find_request(const StatisticsRequest& wanted, const Table& table) {
  for (const StatisticsRequest& known : table.statistics_requests) {
    if (std::is_permutation(known.expressions.begin(), known.expressions.end(),
                            wanted.expressions.begin(), wanted.expressions.end(), same_name)) {
      return &known;
    }
  }
  return nullptr;
}

std::vector<std::string> columns_of_index(const std::string& name, const Table& table) {
  if (same_name(name, table.primary_index_name)) return column_names(table, table.primary_index);
  for (const SecondaryIndex& index : table.secondary_indexes) {
    if (same_name(name, index.name)) return column_names(table, index.columns);
  }
  fail(ErrorCode::NoSuchObject, "{} has no index named {}.", table.name, name);
}

// A request that the table already has keeps its name and options.
StatisticsRequest resolve(const syntax::StatisticsTarget& target, const Table& table,
                          const StatementContext& context) {
  for (const StatisticsRequest& known : table.statistics_requests) {
    if (target.expressions.size() == 1 && same_name(known.name, target.expressions[0]))
      return known;
  }
  StatisticsRequest request{target.name, target.expressions};
  if (!target.index_name.empty()) request.expressions = columns_of_index(target.index_name, table);
  for (std::string& text : request.expressions) {
    if (const std::optional<uint32_t> position = table.find_column(text)) {
      text = table.columns[*position].name;
    } else if (!names_partition(text)) {
      const expr::Expression value =
          binder::bind_value(parser::parse_expression(text), context.binder_context(), &table);
      if (expr::columns_of(value).empty() || expr::is_volatile(value)) {
        fail(kBadDefinition, "Statistics need an expression of the table's columns alone, not {}.",
             text);
      }
    }
  }
  if (const StatisticsRequest* known = find_request(request, table)) {
    if (request.name.empty()) request.name = known->name;
    request.sample_percent = known->sample_percent;
    request.intervals = known->intervals;
  }
  return request;
}

// Gives whether there was anything to forget.
bool forget(const StatisticsRequest& request, Table& table) {
  const StatisticsRequest* known = find_request(request, table);
  if (known == nullptr) return false;
  if (const ColumnStatistics* counted = statistics_of(*known, table)) {
    table.statistics.erase(table.statistics.begin() + (counted - table.statistics.data()));
  }
  auto& requests = table.statistics_requests;
  requests.erase(requests.begin() + (known - requests.data()));
  return true;
}

// With a THRESHOLD, a collection is repeated only once the table has changed or aged enough.
bool is_fresh(const StatisticsRequest& request, const syntax::CollectStatistics& statement,
              const Table& table, int64_t now) {
  const StatisticsRequest* known = find_request(request, table);
  if (known == nullptr || statistics_of(*known, table) == nullptr) return false;
  const auto then = static_cast<double>(known->rows);
  const double change = std::abs(static_cast<double>(table.row_count()) - then);
  const double days = static_cast<double>(now - known->collected_at) / expr::kMicrosPerDay;
  const std::optional<double>& percent = statement.threshold_percent;
  return (percent || statement.threshold_days) && (!percent || 100 * change < *percent * then) &&
         (!statement.threshold_days || days < *statement.threshold_days);
}

// The statement's own schema hides a join index, since no user's query may name one.
class OnlyTable : public binder::Schema {
 public:
  explicit OnlyTable(TablePointer table) : table_(std::move(table)) {}

  binder::SchemaObject find(const syntax::ObjectName& /*name*/,
                            const std::string& /*default_database*/) const override {
    return table_;
  }

 private:
  TablePointer table_;
};

ColumnStatistics count_values(const StatisticsRequest& request, const syntax::ObjectName& name,
                              const Table& table, StatementContext& context) {
  ColumnStatistics subject = subject_of(request, table);
  subject.rows = table.row_count();
  auto select = std::make_shared<syntax::Select>();
  select->from.push_back({.name = name});
  for (const uint32_t position : subject.columns) {
    select->items.push_back({{syntax::Expression::Kind::Column, table.columns[position].name}});
  }
  for (const std::string& text : subject.expressions)
    select->items.push_back({parser::parse_expression(text)});

  Collection collection{.sample_percent = request.sample_percent, .intervals = request.intervals};
  if (request.sample_percent == 0) {
    const double percent = 100 * kSystemSampleRows / std::max<double>(subject.rows, 1);
    collection.sample_percent = std::clamp(percent, kLeastSystemPercent, 100.0);
  }
  const OnlyTable schema(context.table(name));
  binder::Context names = context.binder_context();
  names.schema = &schema;
  collection.values = binder::bind_query({.select = select}, names, collection.ids).answer.query;
  return collect_statistics(std::move(subject), collection, context.runner);
}

void collect(StatisticsRequest request, const syntax::CollectStatistics& statement, Table& table,
             StatementContext& context) {
  StatisticsRequest current = request;
  current.sample_percent = statement.sample_percent.value_or(request.sample_percent);
  current.intervals = statement.intervals.value_or(request.intervals);
  if (!statement.for_current) request = current;
  request.rows = table.row_count();
  request.collected_at = context.binder_context().statement_time;

  const bool is_summary = request.expressions.empty();
  ColumnStatistics counted = is_summary ? ColumnStatistics{.rows = request.rows}
                                        : count_values(current, statement.table, table, context);
  forget(request, table);
  table.statistics.push_back(std::move(counted));
  auto& requests = table.statistics_requests;
  requests.insert(is_summary ? requests.begin() : requests.end(), std::move(request));
}

std::vector<StatisticsRequest> requests_of(const syntax::CollectStatistics& statement,
                                           const Table& table, StatementContext& context) {
  std::vector<StatisticsRequest> requests;
  if (statement.summary_only) return requests;
  for (const auto& target : statement.targets) requests.push_back(resolve(target, table, context));
  if (!requests.empty()) return requests;

  // A copy is made by collecting the same statistics from this table's own rows.
  const TablePointer model = context.table(statement.copy_from.value_or(statement.table));
  if (model->statistics_requests.empty()) fail_without_statistics(model->name);
  for (const StatisticsRequest& known : model->statistics_requests) {
    if (known.expressions.empty()) continue;
    requests.push_back(resolve({known.name, known.expressions}, table, context));
  }
  return requests;
}

void report_changed(uint64_t rows, StatementContext& context) {
  context.result.activity_count = rows;
  context.result.message = fmt::format("Update completed. {} changed.", counted(rows, "row"));
}

}  // namespace

const ColumnStatistics* statistics_of(const StatisticsRequest& request, const Table& table) {
  const ColumnStatistics subject = subject_of(request, table);
  for (const ColumnStatistics& known : table.statistics) {
    if (known.columns == subject.columns && known.expressions == subject.expressions) return &known;
  }
  return nullptr;
}

std::vector<std::string> sql_of(const StatisticsRequest& request, const Table& table) {
  std::vector<std::string> parts = request.expressions;
  for (std::string& part : parts) {
    if (table.find_column(part)) part = parser::quoted_name(part);
  }
  return parts;
}

bool names_partition(const std::string& text) {
  return same_name(text, "PARTITION") || to_upper(text).starts_with("PARTITION#L");
}

void forget_expression_statistics(Table& table) {
  for (const StatisticsRequest& request : std::vector(table.statistics_requests)) {
    if (!std::ranges::all_of(subject_of(request, table).expressions, names_partition)) {
      forget(request, table);
    }
  }
}

void fail_without_statistics(std::string_view table) {
  fail(ErrorCode::NoStatistics, "There are no such statistics defined for {}.", table);
}

void run(const syntax::CollectStatistics& statement, StatementContext& context) {
  const TablePointer source = context.table(statement.table);
  const auto table = std::make_shared<Table>(*source);
  uint64_t collected = 0;
  for (StatisticsRequest& request : requests_of(statement, *source, context)) {
    if (is_fresh(request, statement, *source, context.binder_context().statement_time)) continue;
    collect(std::move(request), statement, *table, context);
    ++collected;
  }
  collect({}, {}, *table, context);
  context.replace(source, table);
  // Teradata counts the table's summary too.
  report_changed(collected + 1, context);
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
  report_changed(requests.size(), context);
}

}  // namespace ampsim::pe
