#include "pe/dictionary/dictionary.hpp"

#include "core/text.hpp"
#include "pe/dictionary/tables.hpp"

namespace ampsim::pe {
namespace {

struct SystemView {
  std::string_view database;
  std::string_view name;
  std::string query;
};

std::vector<SystemView> system_views() {
  const auto all_of = [](std::string_view table) { return fmt::format("SELECT * FROM {}", table); };
  const auto timed = [](std::string_view table, std::string_view start, std::string_view stop) {
    return fmt::format("SELECT t.*, ({} - {}) HOUR(4) TO SECOND(6) AS ElapsedTime FROM {} AS t",
                       stop, start, table);
  };
  const auto history = [](std::string_view table) {
    return fmt::format("SELECT CAST(CollectTimeStamp AS DATE) AS LogDate, t.* FROM {} AS t", table);
  };
  return {
      {"DBC", "QryLogV", timed("DBQLogTbl", "StartTime", "FirstRespTime")},
      {"DBC", "QryLogStepsV", timed("DBQLStepTbl", "StepStartTime", "StepStopTime")},
      {"DBC", "QryLogSQLV", all_of("DBQLSqlTbl")},
      {"DBC", "QryLogExplainV", all_of("DBQLExplainTbl")},
      {"DBC", "QryLogObjectsV", all_of("DBQLObjTbl")},
      {"DBC", "TableSizeV",
       "SELECT Vproc, DatabaseName, AccountName, TableName, CurrentPerm, PeakPerm FROM AllSpaceV "
       "WHERE RowKind = 'T'"},
      {"DBC", "DiskSpaceV",
       "SELECT Vproc, DatabaseName, AccountName, MaxPerm, MaxSpool, MaxTemp, CurrentPerm, "
       "CurrentSpool, CurrentTemp, PeakPerm, PeakSpool, PeakTemp FROM AllSpaceV WHERE RowKind = "
       "'D'"},
      {"DBC", "UsersV",
       "SELECT DatabaseName AS UserName, OwnerName, PermSpace, SpoolSpace, TempSpace, "
       "DefaultDatabase, CommentString, CreateTimeStamp FROM DatabasesV WHERE DBKind = 'U'"},
      {"PDCRINFO", "DBQLogTbl_Hst", history("QryLogV")},
      {"PDCRINFO", "DBQLStepTbl_Hst", history("QryLogStepsV")},
      {"PDCRINFO", "DBQLSqlTbl_Hst", history("DBQLSqlTbl")},
      {"PDCRINFO", "DBQLExplainTbl_Hst", history("DBQLExplainTbl")},
      {"PDCRINFO", "DBQLObjTbl_Hst", history("DBQLObjTbl")},
  };
}

std::vector<SystemTable> system_tables(std::string_view database, const StatementContext& context) {
  std::vector<SystemTable> tables;
  if (!same_name(database, "DBC")) return tables;
  for (const auto family :
       {dictionary::log_tables, dictionary::object_tables, dictionary::space_tables}) {
    for (SystemTable& table : family(context)) tables.push_back(std::move(table));
  }
  return tables;
}

// TablesV is also Tables, TablesX and TablesVX, and DBQLogTbl_Hst is also DBQLogTbl.
bool answers_to(std::string_view own, std::string_view name) {
  if (same_name(own, name)) return true;
  if (own.ends_with("_Hst")) return same_name(own.substr(0, own.size() - 4), name);
  if (!own.ends_with('V')) return false;
  const std::string stem(own.substr(0, own.size() - 1));
  return same_name(stem, name) || same_name(stem + "X", name) || same_name(stem + "VX", name);
}

}  // namespace

std::optional<binder::SchemaObject> find_system_object(std::string_view database,
                                                       std::string_view name,
                                                       const StatementContext& context) {
  for (SystemView& view : system_views()) {
    if (!same_name(view.database, database) || !answers_to(view.name, name)) continue;
    return binder::ViewDefinition{.database = std::string(view.database),
                                  .name = std::string(name),
                                  .query = std::move(view.query),
                                  .default_database = "DBC"};
  }
  for (SystemTable& table : system_tables(database, context)) {
    if (answers_to(table.definition.name, name)) {
      return std::make_shared<const SystemTable>(std::move(table));
    }
  }
  return std::nullopt;
}

std::vector<std::string> system_object_names(std::string_view database,
                                             const StatementContext& context) {
  std::vector<std::string> names;
  for (const SystemTable& table : system_tables(database, context)) {
    names.push_back(table.definition.name);
  }
  for (const SystemView& view : system_views()) {
    if (same_name(view.database, database)) names.emplace_back(view.name);
  }
  return names;
}

namespace dictionary {

Value fitted(Value value, const Type& type) {
  auto* text = std::get_if<std::string>(&value.content);
  if (text && text->size() > type.length) text->resize(first_characters(*text, type.length).size());
  if (type == kSeconds && !value.is_null())
    return Value::of_integer(value.integer() / 1'000'000 * 1'000'000);
  return value;
}

std::vector<CatalogObject> lasting_objects(const StatementContext& context) {
  std::vector<CatalogObject> objects = context.catalog().objects();
  std::erase_if(objects, [](const CatalogObject& object) {
    const TablePointer table = object_as<Table>(object);
    return name_of(object).empty() || (table && table->kind == TableKind::Volatile);
  });
  return objects;
}

Value limit_share(std::optional<uint64_t> limit, uint32_t shares) {
  return limit ? Value::of_integer(*limit / shares) : Value();
}

SystemTable table_of_rows(std::string name, std::vector<TableColumn> columns,
                          std::function<SystemRows(const SystemRead&)> make_rows) {
  SystemTable table{{.database = "DBC", .name = std::move(name), .columns = columns}};
  table.read = [columns = std::move(columns),
                make_rows = std::move(make_rows)](const SystemRead& part) {
    SystemRows rows = make_rows(part);
    for (std::vector<Value>& row : rows) {
      ensure(row.size() == columns.size(), "a row of the dictionary has all its columns");
      std::vector<Value> kept;
      for (const uint32_t position : part.positions) {
        kept.push_back(fitted(std::move(row[position]), columns[position].type));
      }
      row = std::move(kept);
    }
    return rows;
  };
  return table;
}

}  // namespace dictionary
}  // namespace ampsim::pe
