#include <fmt/format.h>

#include "pe/binder/binder.hpp"
#include "pe/dictionary/codes.hpp"
#include "pe/dictionary/dictionary.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/objects.hpp"
#include "pe/statements/parameters.hpp"
#include "pe/statements/statements.hpp"

namespace ampsim::pe {
namespace {

using Rows = std::vector<std::vector<Value>>;

void help_columns(std::span<const TableColumn> columns, StatementContext& context) {
  Rows rows;
  for (const TableColumn& column : columns) {
    rows.push_back({Value::of_text(column.name), Value::of_text(type_code(column.type)),
                    text_or_null(column.comment), yes_or_no(column.nullable),
                    Value::of_text(format_of(column)), text_or_null(column.title.value_or("")),
                    Value::of_text(column.type.name()), text_or_null(column.default_value)});
  }
  answer_with_rows(
      {"Column Name", "Type", "Comment", "Nullable", "Format", "Title", "Data Type", "Default"},
      rows, context.result);
}

// Of the system's own tables and views too, which the catalog does not hold.
TableDefinition shape_named(const syntax::ObjectName& name, const StatementContext& context) {
  if (exists(context.find_object(name))) return shape_of(context.object(name), context);
  const std::string query =
      "SELECT * FROM " + (name.database.empty() ? parser::quoted_name(name.name)
                                                : parser::quoted_name(name.database, name.name));
  parser::Cursor cursor(query);
  logical::ColumnMaker ids;
  TableDefinition shape{name.database, name.name};
  for (const binder::OutputColumn& output :
       binder::bind_query(parser::parse_query(cursor), context.binder_context(), ids).columns) {
    shape.columns.push_back(output.column);
  }
  return shape;
}

void help_table(const syntax::Help& statement, StatementContext& context) {
  const TableDefinition shape = shape_named(statement.name, context);
  std::vector<TableColumn> chosen;
  for (const std::string& name : statement.columns) {
    chosen.push_back(shape.columns[shape.column_position(name)]);
  }
  help_columns(chosen.empty() ? shape.columns : chosen, context);
}

void help_macro(const syntax::ObjectName& name, StatementContext& context) {
  const CatalogObject macro = object_of_kind(name, syntax::ObjectKind::Macro, context);
  std::vector<TableColumn> columns;
  for (const auto& parameter : parse_macro(*object_as<Macro>(macro)).parameters) {
    const syntax::TypeDescription& description = parameter.description;
    columns.push_back({parameter.name, *description.type, parameter.nullable,
                       description.format.value_or(""), description.title});
  }
  help_columns(columns, context);
  context.result.result.columns[0].name = "Parameter Name";
}

void help_indexes(const Table& table, StatementContext& context) {
  Rows rows;
  const auto add = [&](const SecondaryIndex& index) {
    rows.push_back(
        {yes_or_no(index.unique), Value::of_text(index.number == 1 ? "P" : "S"),
         Value::of_text(fmt::to_string(fmt::join(column_names(table, index.columns), ","))),
         Value::of_integer(index.number), text_or_null(index.name)});
  };
  if (!table.primary_index.empty()) {
    add({1, table.primary_index_name, table.primary_index, table.unique_primary_index});
  }
  for (const SecondaryIndex& index : table.secondary_indexes) add(index);
  answer_with_rows({"Unique?", "Primary or Secondary?", "Column Names", "Index Id", "Index Name"},
                   rows, context.result);
}

void help_database(const std::string& database, bool volatile_tables, StatementContext& context) {
  Rows rows;
  for (const CatalogObject& object : context.catalog().objects_in(database)) {
    const TablePointer table = object_as<Table>(object);
    if ((table && table->kind == TableKind::Volatile) != volatile_tables) continue;
    rows.push_back({Value::of_text(std::string(name_of(object))), Value::of_text(kind_code(object)),
                    comment_of(object)});
  }
  for (const std::string& name : system_object_names(volatile_tables ? "" : database, context)) {
    rows.push_back({Value::of_text(name), Value::of_text("V"), {}});
  }
  answer_with_rows({"Table/View/Macro name", "Kind", "Comment"}, rows, context.result);
}

void help_session(StatementContext& context) {
  const Logon& logon = context.logon;
  const int minutes = std::abs(logon.time_zone_minutes);
  const Rows rows{
      {Value::of_text(logon.user), Value::of_text(logon.default_database),
       Value::of_text(context.binder_context().ansi_mode ? "ANSI" : "Teradata"),
       Value::of_text(logon.ansi_dates ? "ANSIDate" : "IntegerDate"),
       Value::of_text(fmt::format("{}{:02}:{:02}", logon.time_zone_minutes < 0 ? "-" : "",
                                  minutes / 60, minutes % 60)),
       text_or_null(logon.session_query_band), text_or_null(logon.transaction_query_band)}};
  answer_with_rows({"User Name", "Current DataBase", "Transaction Semantics", "Current DateForm",
                    "Session Time Zone", "Session QueryBand", "Transaction QueryBand"},
                   rows, context.result);
}

}  // namespace

void run(const syntax::Help& statement, StatementContext& context) {
  using Topic = syntax::Help::Topic;
  const syntax::ObjectName& name = statement.name;
  switch (statement.topic) {
    case Topic::Columns: return help_table(statement, context);
    case Topic::Indexes: return help_indexes(*context.table(name), context);
    case Topic::Statistics: return help_statistics(name, context);
    case Topic::Macro: return help_macro(name, context);
    case Topic::Database: return help_database(context.database(name.name)->name, false, context);
    case Topic::VolatileTables: return help_database(context.logon.user, true, context);
    case Topic::Session: return help_session(context);
  }
}

}  // namespace ampsim::pe
