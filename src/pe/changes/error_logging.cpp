#include "pe/changes/error_logging.hpp"

#include "core/text.hpp"
#include "expr/build.hpp"
#include "pe/changes/row_faults.hpp"
#include "pe/changes/statements.hpp"
#include "pe/statements/answers.hpp"

namespace ampsim::pe::changes {
namespace {

using expr::Expression;
using expr::make_call;
using expr::make_integer;

constexpr ErrorCode kIndexViolationsLogged{9127};

constexpr Type kLetter{.id = TypeId::Char, .length = 1};
constexpr Type kLogTime{.id = TypeId::Timestamp, .scale = 2};
constexpr int64_t kMicrosecondsInLogTime = 10'000;

// These follow the data table's own columns, in the order in which error_row gives their values.
std::vector<TableColumn> error_columns() {
  return {{"ETC_DBQL_QID", Type::decimal(18, 0)},
          {"ETC_DMLType", kLetter},
          {"ETC_ErrorCode", kInteger},
          {"ETC_ErrSeq", kInteger},
          {"ETC_IndexNumber", kSmallInt},
          {"ETC_IdxErrType", kLetter},
          {"ETC_TimeStamp", kLogTime}};
}

Expression letter(const char* text) {
  return expr::make_constant(Value::of_text(text), kLetter);
}

Expression is_index_fault(const Expression& fault) {
  return make_call(">=", {fault, make_integer(kFaultsPerIndex)});
}

Expressions error_row(Expressions data, const Expression& change, const Expression& fault,
                      const Expression& sequence, const StatementContext& context) {
  const Expression per_index = make_integer(kFaultsPerIndex);
  const int64_t now = context.binder_context().statement_time;
  const Expressions details{
      make_integer(static_cast<int64_t>(context.result.query_id)),
      change,
      make_call("mod", {fault, per_index}),
      sequence,
      make_call("case",
                {is_index_fault(fault), make_call("/", {fault, per_index}), expr::make_null()}),
      make_call("case", {is_index_fault(fault), letter("U"), expr::make_null()}),
      expr::make_constant(Value::of_integer(now - now % kMicrosecondsInLogTime), kLogTime)};
  const std::vector<TableColumn> columns = error_columns();
  for (size_t index = 0; index < columns.size(); ++index) {
    data.push_back(expr::make_cast(details[index], columns[index].type));
  }
  return data;
}

TablePointer find_error_table(const Table& table, const StatementContext& context) {
  for (const TablePointer& other : context.catalog().tables()) {
    if (same_name(other->error_table_for, table.full_name())) return other;
  }
  return nullptr;
}

TablePointer error_table_of(const Table& table, const StatementContext& context) {
  TablePointer found = find_error_table(table, context);
  if (!found) {
    fail(ErrorCode::NoSuchObject, "{0} has no error table. CREATE ERROR TABLE FOR {0} makes one.",
         table.full_name());
  }
  return found;
}

// `rows` are the edit's, with their fault column.
logical::Query logged_rows(logical::Query rows, const Edit& edit, uint64_t limit,
                           logical::ColumnMaker& ids, const StatementContext& context) {
  const size_t width = edit.table->columns.size();
  const Expression fault = rows.columns.back();
  const Expressions data = pick(rows.columns, positions_from(0, width));
  const Expression change = edit.has_old_rows()
                                ? make_call("case", {make_call("is_null", {rows.columns[width]}),
                                                     letter("I"), letter("U")})
                                : letter("I");
  rows = keep_rows(std::move(rows), make_call("<>", {fault, make_integer(0)}));
  const Expression sequence = add_numbering(rows, plans::WindowFunction::RowNumber, {}, data, ids);
  rows.columns = error_row(data, change, fault, sequence, context);
  return keep_rows(std::move(rows),
                   make_call("<=", {sequence, make_integer(static_cast<int64_t>(limit))}));
}

logical::Answer find_index_fault(logical::Query rows) {
  rows.columns = {rows.columns.back()};
  const Expression condition = is_index_fault(rows.columns.front());
  return first_row(keep_rows(std::move(rows), condition));
}

// A row with error code 0 says that the statement completed, and with how many errors.
void add_marker_row(const Table& table, uint64_t errors, StatementContext& context) {
  Expressions nulls;
  for (const TableColumn& column : table.columns) nulls.push_back(expr::make_null(column.type));
  const Expressions marker = error_row(std::move(nulls), expr::make_null(kLetter), make_integer(0),
                                       make_integer(static_cast<int64_t>(errors)), context);
  logical::ColumnMaker ids;
  Edit edit{.table = error_table_of(table, context), .rows = constant_row(marker, ids)};
  run_edit(std::move(edit), ids, context);
}

}  // namespace

ChangeCounts run_edit_with_logging(Edit edit, logical::ColumnMaker ids,
                                   const std::optional<syntax::ErrorLogging>& logging,
                                   StatementContext& context) {
  if (!logging || !edit.has_new_rows()) return run_edit(std::move(edit), ids, context);
  const TablePointer table = edit.table;
  const TablePointer errors = error_table_of(*table, context);
  logical::Request request{.columns = ids};
  add_fault_column(edit, logging->logs_unique_indexes, request.columns, context);
  request.outputs.emplace_back(find_index_fault(read_again(edit.rows, request.columns)));
  logical::Query logged = logged_rows(read_again(edit.rows, request.columns), edit, logging->limit,
                                      request.columns, context);
  const PlannedEdit log({.table = errors, .rows = std::move(logged)}, request, context);
  const Expression is_sound = make_call("=", {edit.rows.columns.back(), make_integer(0)});
  edit.rows.columns.pop_back();
  edit.rows = keep_rows(std::move(edit.rows), is_sound);
  const PlannedEdit change(std::move(edit), request, context);

  const std::vector<Outcome> outcomes = context.runner.run(std::move(request));
  const uint64_t error_count = log.apply(outcomes, context).inserted;
  if (error_count == 0) return change.apply(outcomes, context);
  context.keep_despite_failure(*errors);
  const std::string place =
      fmt::format("{} where ETC_DBQL_QID = {}", errors->full_name(), context.result.query_id);
  if (error_count >= logging->limit) {
    fail(ErrorCode::LimitExceeded, "The limit of {} was reached. See {}.",
         counted(logging->limit, "error"), place);
  }
  if (!outcomes.front().rows.empty()) {
    fail(kIndexViolationsLogged, "Rows violate a unique secondary index. See {}.", place);
  }
  const ChangeCounts counts = change.apply(outcomes, context);
  add_marker_row(*table, error_count, context);
  context.warn(fmt::format("{} logged in {}.", counted(error_count, "error"), place));
  return counts;
}

void run(const syntax::CreateErrorTable& creation, StatementContext& context) {
  const TablePointer table = context.table(creation.table);
  if (table->kind != TableKind::Permanent || table->join_index || !table->error_table_for.empty()) {
    fail(ErrorCode::NotATable,
         "Only a permanent data table can have an error table, and {} is none.",
         table->full_name());
  }
  if (const TablePointer existing = find_error_table(*table, context)) {
    fail(ErrorCode::TableExists, "{} already has the error table {}.", table->full_name(),
         existing->full_name());
  }
  const syntax::ObjectName name =
      creation.name.value_or(syntax::ObjectName{table->database, "ET_" + table->name});
  TableDefinition definition{.database = context.database_for(name),
                             .name = name.name,
                             .multiset = true,
                             .primary_index = table->primary_index};
  definition.error_table_for = table->full_name();
  for (const TableColumn& column : table->columns) {
    definition.columns.push_back(
        {.name = column.name, .type = column.type, .format = column.format});
  }
  for (TableColumn& column : error_columns()) {
    if (table->find_column(column.name)) {
      fail(ErrorCode::DuplicateColumnName, "{} has a column {}, a name that its error table needs.",
           table->full_name(), column.name);
    }
    definition.columns.push_back(std::move(column));
  }
  context.add(empty_table(definition));
  context.result.message = "Error table has been created.";
}

void run(const syntax::DropErrorTable& drop, StatementContext& context) {
  context.replace(error_table_of(*context.table(drop.table), context), {});
  context.result.message = "Error table has been dropped.";
}

}  // namespace ampsim::pe::changes
