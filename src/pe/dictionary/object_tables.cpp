#include <fmt/format.h>

#include "pe/dictionary/codes.hpp"
#include "pe/dictionary/tables.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/objects.hpp"
#include "pe/statements/show.hpp"
#include "pe/statements/statistics.hpp"

// What the catalog holds, under Teradata's names. As there, volatile tables are left out.
namespace ampsim::pe::dictionary {
namespace {

using Row = std::vector<Value>;

constexpr Type kComment = text_type(255);
constexpr Type kSqlText = text_type(12'500);
// Teradata numbers a table's columns from here.
constexpr uint32_t kFirstColumnId = 1025;

Value number_if(bool applies, int64_t number) {
  return applies ? Value::of_integer(number) : Value();
}

Row object_row(const CatalogObject& object) {
  const TablePointer table = object_as<Table>(object);
  return {Value::of_text(std::string(database_of(object))),
          Value::of_text(std::string(name_of(object))),
          Value::of_text(kind_code(object)),
          Value::of_text(definition_text(object)),
          yes_or_no(table && table->multiset),
          Value::of_integer(table ? table->primary_index.size() : 0),
          Value::of_integer(table ? table->partitioning.size() : 0),
          Value::of_text(!table || table->kind == TableKind::Permanent ? "N"
                         : table->preserve_rows                        ? "P"
                                                                       : "D"),
          comment_of(object),
          created_at(object)};
}

SystemTable tables(const StatementContext& context) {
  return table_of_rows("TablesV",
                       {{"DatabaseName", kName},
                        {"TableName", kName},
                        {"TableKind", kCode},
                        {"RequestText", kSqlText},
                        {"CheckOpt", kCode},
                        {"PIColumnCount", kSmallInt},
                        {"PartitioningLevels", kSmallInt},
                        {"CommitOpt", kCode},
                        {"CommentString", kComment},
                        {"CreateTimeStamp", kSeconds}},
                       [&context](const SystemRead&) {
                         SystemRows rows;
                         for (const CatalogObject& object : lasting_objects(context)) {
                           rows.push_back(object_row(object));
                         }
                         return rows;
                       });
}

// The columns from ColumnType on.
Row column_details(const TableColumn& column) {
  const Type& type = column.type;
  const bool has_scale =
      type.is_decimal() || type.id == TypeId::Time || type.id == TypeId::Timestamp;
  const uint32_t bytes = type.is_character() || type.is_binary()
                             ? type.length * (type.unicode ? 2 : 1)
                             : type.counted_width();
  const char* case_rule = column.uppercase ? "U" : type.case_specific ? "C" : "N";
  return {Value::of_text(type_code(type)),
          Value::of_integer(bytes),
          number_if(type.is_decimal(), type.precision),
          number_if(has_scale, type.scale),
          yes_or_no(column.nullable),
          Value::of_text(format_of(column)),
          text_or_null(column.title.value_or("")),
          text_or_null(column.default_value),
          Value::of_integer(type.is_character() ? 1 + static_cast<int>(type.unicode) : 0),
          Value::of_text(case_rule),
          Value::of_text(column.compress.empty() ? "N" : "C")};
}

void add_column_rows(const CatalogObject& object, const StatementContext& context,
                     SystemRows& rows) {
  TableDefinition shape;
  try {
    shape = shape_of(object, context);
  } catch (const Error&) {
    return;  // A macro, or a view of something that has been dropped.
  }
  uint32_t id = kFirstColumnId;
  for (const TableColumn& column : shape.columns) {
    Row row{Value::of_text(shape.database), Value::of_text(shape.name), Value::of_text(column.name),
            Value::of_integer(id++), text_or_null(column.comment)};
    for (Value& detail : column_details(column)) {
      row.push_back(object_as<View>(object) ? Value() : std::move(detail));
    }
    rows.push_back(std::move(row));
  }
}

SystemTable columns(const StatementContext& context) {
  return table_of_rows("ColumnsV",
                       {{"DatabaseName", kName},
                        {"TableName", kName},
                        {"ColumnName", kName},
                        {"ColumnId", kSmallInt},
                        {"CommentString", kComment},
                        {"ColumnType", kCode},
                        {"ColumnLength", kInteger},
                        {"DecimalTotalDigits", kSmallInt},
                        {"DecimalFractionalDigits", kSmallInt},
                        {"Nullable", kCode},
                        {"ColumnFormat", kName},
                        {"ColumnTitle", kComment},
                        {"DefaultValue", text_type(1024)},
                        {"CharType", kSmallInt},
                        {"UpperCaseFlag", kCode},
                        {"Compressible", kCode}},
                       [&context](const SystemRead&) {
                         SystemRows rows;
                         // Listing a view's columns is no use of the tables under it.
                         const size_t named = context.named_objects().size();
                         for (const CatalogObject& object : lasting_objects(context)) {
                           add_column_rows(object, context, rows);
                         }
                         context.forget_named_objects(named);
                         return rows;
                       });
}

void add_index_rows(const Table& table, SystemRows& rows) {
  const auto add = [&](const SecondaryIndex& index, const char* plain_type) {
    const char* type = index.origin == IndexOrigin::Index        ? plain_type
                       : index.origin == IndexOrigin::PrimaryKey ? "K"
                                                                 : "U";
    for (size_t place = 0; place < index.columns.size(); ++place) {
      rows.push_back({Value::of_text(table.database), Value::of_text(table.name),
                      Value::of_integer(index.number), Value::of_text(type),
                      yes_or_no(index.unique), text_or_null(index.name),
                      Value::of_text(table.columns[index.columns[place]].name),
                      Value::of_integer(place + 1)});
    }
  };
  add({1, table.primary_index_name, table.primary_index, table.unique_primary_index,
       table.primary_index_origin},
      table.partitioning.empty() ? "P" : "Q");
  for (const SecondaryIndex& index : table.secondary_indexes) add(index, "S");
}

void add_statistics_rows(const Table& table, SystemRows& rows) {
  uint32_t id = 0;
  for (const StatisticsRequest& request : table.statistics_requests) {
    const bool is_summary = request.expressions.empty();
    const ColumnStatistics* counts = is_summary ? nullptr : statistics_of(request, table);
    const ColumnStatistics known = counts ? *counts : ColumnStatistics();
    const uint64_t mode = known.frequent_values.empty() ? 0 : known.frequent_values[0].rows;
    rows.push_back({Value::of_text(table.database), Value::of_text(table.name),
                    text_or_null(fmt::to_string(fmt::join(request.expressions, ","))),
                    Value::of_integer(is_summary ? 0 : ++id), text_or_null(request.name),
                    Value::of_integer(request.rows), number_if(counts, known.distinct_values),
                    number_if(counts, known.null_rows), number_if(mode > 0, mode),
                    request.sample_percent > 0 ? Value::of_float(request.sample_percent) : Value(),
                    Value::of_integer(request.collected_at)});
  }
}

SystemTable table_over_tables(std::string name, std::vector<TableColumn> columns,
                              void (*add_rows)(const Table&, SystemRows&),
                              const StatementContext& context) {
  return table_of_rows(std::move(name), std::move(columns),
                       [add_rows, &context](const SystemRead&) {
                         SystemRows rows;
                         for (const CatalogObject& object : lasting_objects(context)) {
                           if (const TablePointer table = object_as<Table>(object))
                             add_rows(*table, rows);
                         }
                         return rows;
                       });
}

SystemTable databases(const StatementContext& context) {
  const auto make_rows = [&context](const SystemRead&) {
    SystemRows rows;
    for (const DatabasePointer& database : context.catalog().databases()) {
      rows.push_back({Value::of_text(database->name), Value::of_text(database->owner),
                      Value::of_text(database->is_user ? "U" : "D"),
                      limit_share(database->perm_limit, 1), limit_share(database->spool_limit, 1),
                      limit_share(database->temporary_limit, 1),
                      text_or_null(database->default_database), text_or_null(database->comment),
                      created_at(database)});
    }
    return rows;
  };
  return table_of_rows("DatabasesV",
                       {{"DatabaseName", kName},
                        {"OwnerName", kName},
                        {"DBKind", kCode},
                        {"PermSpace", kBigInt},
                        {"SpoolSpace", kBigInt},
                        {"TempSpace", kBigInt},
                        {"DefaultDatabase", kName},
                        {"CommentString", kComment},
                        {"CreateTimeStamp", kSeconds}},
                       make_rows);
}

SystemTable system_information() {
  return table_of_rows(
      "DBCInfoV", {{"InfoKey", text_type(30)}, {"InfoData", kComment}}, [](const SystemRead&) {
        const Value version = Value::of_text("ampsim");
        return SystemRows{{Value::of_text("VERSION"), version},
                          {Value::of_text("RELEASE"), version},
                          {Value::of_text("LANGUAGE SUPPORT MODE"), Value::of_text("Standard")}};
      });
}

}  // namespace

std::vector<SystemTable> object_tables(const StatementContext& context) {
  return {tables(context),
          columns(context),
          table_over_tables("IndicesV",
                            {{"DatabaseName", kName},
                             {"TableName", kName},
                             {"IndexNumber", kSmallInt},
                             {"IndexType", kCode},
                             {"UniqueFlag", kCode},
                             {"IndexName", kName},
                             {"ColumnName", kName},
                             {"ColumnPosition", kSmallInt}},
                            add_index_rows, context),
          table_over_tables("StatsV",
                            {{"DatabaseName", kName},
                             {"TableName", kName},
                             {"ColumnName", text_type(10'000)},
                             {"StatsId", kInteger},
                             {"StatsName", kName},
                             {"RowCount", kBigInt},
                             {"UniqueValueCount", kBigInt},
                             {"NullCount", kBigInt},
                             {"HighModeFreq", kBigInt},
                             {"SampleSizePct", kFloat},
                             {"LastCollectTimeStamp", kSeconds}},
                            add_statistics_rows, context),
          databases(context),
          system_information()};
}

}  // namespace ampsim::pe::dictionary
