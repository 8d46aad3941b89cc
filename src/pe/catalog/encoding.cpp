#include "pe/catalog/encoding.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/overloaded.hpp"
#include "core/text.hpp"

template <class Content>
struct nlohmann::adl_serializer<std::optional<Content>> {
  static void to_json(json& out, const std::optional<Content>& value) {
    if (value) out = *value;
  }
  static void from_json(const json& in, std::optional<Content>& value) {
    if (!in.is_null()) value = in.get<Content>();
  }
};

// The words and member names below are the file format. A member may be added, since a missing one
// takes its default, but one that is renamed must still be stored under its old name.
#define AMPSIM_STORED NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace ampsim {

using Json = nlohmann::json;

NLOHMANN_JSON_SERIALIZE_ENUM(TypeId, {{TypeId::ByteInt, "BYTEINT"},
                                      {TypeId::SmallInt, "SMALLINT"},
                                      {TypeId::Integer, "INTEGER"},
                                      {TypeId::BigInt, "BIGINT"},
                                      {TypeId::Decimal, "DECIMAL"},
                                      {TypeId::Number, "NUMBER"},
                                      {TypeId::Float, "FLOAT"},
                                      {TypeId::Char, "CHAR"},
                                      {TypeId::VarChar, "VARCHAR"},
                                      {TypeId::Byte, "BYTE"},
                                      {TypeId::VarByte, "VARBYTE"},
                                      {TypeId::Date, "DATE"},
                                      {TypeId::Time, "TIME"},
                                      {TypeId::Timestamp, "TIMESTAMP"},
                                      {TypeId::Interval, "INTERVAL"}})
NLOHMANN_JSON_SERIALIZE_ENUM(TimeField, {{TimeField::Year, "YEAR"},
                                         {TimeField::Month, "MONTH"},
                                         {TimeField::Day, "DAY"},
                                         {TimeField::Hour, "HOUR"},
                                         {TimeField::Minute, "MINUTE"},
                                         {TimeField::Second, "SECOND"}})
AMPSIM_STORED(Type, id, precision, scale, length, unicode, case_specific, with_time_zone,
              first_field, last_field)

static void to_json(Json& out, const Value& value) {
  std::visit(Overloaded{[](std::monostate) {}, [&](double number) { out = number; },
                        [&](Int128 number) { out["integer"] = fmt::to_string(number); },
                        [&](const std::string& text) {
                          if (is_valid_utf8(text)) {
                            out = text;
                          } else {
                            out["bytes"] = std::vector<uint8_t>(text.begin(), text.end());
                          }
                        }},
             value.content);
}

static Int128 integer_of(std::string_view digits) {
  if (digits.starts_with('-')) return -integer_of(digits.substr(1));
  Int128 number = 0;
  for (const char digit : digits) number = number * 10 + (digit - '0');
  return number;
}

static void from_json(const Json& in, Value& value) {
  if (in.is_number()) {
    value = Value::of_float(in.get<double>());
  } else if (in.is_string()) {
    value = Value::of_text(in.get<std::string>());
  } else if (in.contains("integer")) {
    value = Value::of_integer(integer_of(in["integer"].get<std::string>()));
  } else if (in.contains("bytes")) {
    const auto bytes = in["bytes"].get<std::vector<uint8_t>>();
    value = Value::of_text(std::string(bytes.begin(), bytes.end()));
  }
}

}  // namespace ampsim

namespace ampsim::pe {

NLOHMANN_JSON_SERIALIZE_ENUM(IndexOrigin, {{IndexOrigin::Index, "INDEX"},
                                           {IndexOrigin::PrimaryKey, "PRIMARY KEY"},
                                           {IndexOrigin::UniqueConstraint, "UNIQUE"}})
NLOHMANN_JSON_SERIALIZE_ENUM(TableKind, {{TableKind::Permanent, "PERMANENT"},
                                         {TableKind::GlobalTemporary, "GLOBAL TEMPORARY"}})
AMPSIM_STORED(TableColumn, name, type, nullable, format, title, default_value, uppercase, compress,
              comment)
AMPSIM_STORED(CheckConstraint, name, condition)
AMPSIM_STORED(ForeignKey, name, columns, parent_database, parent_table, parent_columns, enforced)
AMPSIM_STORED(PartitionLevel, expression, partitions)
AMPSIM_STORED(SecondaryIndex, number, name, columns, unique, origin)
AMPSIM_STORED(JoinIndexDefinition, query, text, default_database, user, ansi_mode, is_stored)
AMPSIM_STORED(TableName, database, name)
AMPSIM_STORED(TableDefinition, database, name, kind, preserve_rows, columns, multiset,
              primary_index, unique_primary_index, primary_index_name, primary_index_origin,
              partitioning, secondary_indexes, checks, foreign_keys, options, comment,
              error_table_for, created_at, join_index, join_indexes)
AMPSIM_STORED(View, database, name, column_names, query, default_database, text, comment,
              column_comments, created_at)
AMPSIM_STORED(Macro, database, name, default_database, text, comment, created_at)
AMPSIM_STORED(Database, name, owner, is_user, perm_limit, spool_limit, temporary_limit,
              default_database, comment, created_at)
AMPSIM_STORED(FrequentValue, values, rows)
AMPSIM_STORED(ColumnStatistics, columns, rows, distinct_values, null_rows, frequent_values,
              histogram, expressions)
AMPSIM_STORED(StatisticsRequest, name, expressions, collected_at, rows, sample_percent, intervals)

namespace {

// A comment in stored SQL text may be in any encoding.
std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

[[noreturn]] void fail_damaged(std::string_view cause) {
  fail(ErrorCode::Storage, "The database's catalog is damaged: {}.", cause);
}

}  // namespace

std::string_view stored_kind(const CatalogObject& object) {
  if (object_as<Table>(object)) return "table";
  if (object_as<View>(object)) return "view";
  return object_as<Macro>(object) ? "macro" : "database";
}

std::string encode_definition(const CatalogObject& object) {
  return text_of(
      std::visit(Overloaded{[](std::monostate) { return Json(); },
                            [](const TablePointer& table) { return Json(TableDefinition(*table)); },
                            [](const auto& other) { return Json(*other); }},
                 object));
}

std::string encode_statistics(const Table& table) {
  return text_of({{"columns", table.statistics}, {"requests", table.statistics_requests}});
}

CatalogObject decode_definition(std::string_view kind, std::string_view definition) {
  try {
    const Json json = Json::parse(definition);
    if (kind == "table") return empty_table(json.get<TableDefinition>());
    if (kind == "view") return std::make_shared<const View>(json.get<View>());
    if (kind == "macro") return std::make_shared<const Macro>(json.get<Macro>());
    if (kind == "database") return std::make_shared<const Database>(json.get<Database>());
  } catch (const Json::exception& error) {
    fail_damaged(error.what());
  }
  fail_damaged("an object is of no known kind");
}

void decode_statistics(std::string_view statistics, Table& table) {
  try {
    const Json json = Json::parse(statistics);
    json.at("columns").get_to(table.statistics);
    json.at("requests").get_to(table.statistics_requests);
  } catch (const Json::exception& error) {
    fail_damaged(error.what());
  }
}

}  // namespace ampsim::pe
