#include <fmt/format.h>

#include <algorithm>

#include "pe/dictionary/tables.hpp"
#include "pe/log/amp_meters_text.hpp"
#include "pe/log/query_log.hpp"

// The query log under Teradata's names. Each column is an expression over the log file's tables.
namespace ampsim::pe::dictionary {
namespace {

struct LogColumn {
  std::string name;
  Type type;
  std::string source;
};

using LogColumns = std::vector<LogColumn>;

constexpr Type kLongText = text_type(31'000);
constexpr Type kShortText = text_type(30);

Value value_in(SqliteRow row, int column, const Type& type) {
  if (row.is_null(column)) return {};
  switch (type.representation()) {
    case Representation::Float: return Value::of_float(row.floating(column));
    case Representation::Text: return fitted(Value::of_text(std::string(row.text(column))), type);
    default: return Value::of_integer(row.integer(column));
  }
}

// `from` ends in a condition. In it, q is the statement.
SystemTable log_table(std::string name, const std::string& from,
                      const std::vector<LogColumns>& groups, const StatementContext& context) {
  LogColumns columns{{"ProcID", Type::decimal(5, 0), "30719"},
                     {"CollectTimeStamp", kTimestamp, "q.start_time"},
                     {"QueryID", Type::decimal(18, 0), "q.query_id"}};
  for (const LogColumns& group : groups) columns.insert(columns.end(), group.begin(), group.end());
  SystemTable table{{.database = "DBC", .name = std::move(name)}};
  for (const LogColumn& column : columns) {
    table.definition.columns.push_back({column.name, column.type});
  }
  table.read = [columns, from, &context](const SystemRead& part) {
    std::string sources;
    for (const uint32_t position : part.positions) sources += columns[position].source + ", ";
    SystemRows rows;
    context.query_log().file().for_each_row(
        fmt::format("SELECT {} 0 FROM {} AND q.query_id BETWEEN ? AND ?", sources, from),
        {static_cast<uint64_t>(part.first_query_id), static_cast<uint64_t>(part.last_query_id)},
        [&](SqliteRow row) {
          std::vector<Value>& values = rows.emplace_back();
          for (const uint32_t position : part.positions) {
            values.push_back(
                value_in(row, static_cast<int>(values.size()), columns[position].type));
          }
        });
    return rows;
  };
  return table;
}

std::string later(std::string_view time, std::string_view seconds) {
  return fmt::format("{} + CAST({} * 1e6 AS INTEGER)", time, seconds);
}

// Of a statement q or a step s.
LogColumns amp_costs(std::string_view owner) {
  const auto of = [&](std::string_view column) { return fmt::format("{}.{}", owner, column); };
  return {{"NumOfActiveAMPs", kInteger, of("active_amps")},
          {"MaxAMPCPUTime", kFloat, of("max_cpu")},
          {"MaxCPUAmpNumber", kInteger, of("max_cpu_amp")},
          {"MinAmpCPUTime", kFloat, of("min_cpu")},
          {"MaxAmpIO", kFloat, of("max_io")},
          {"MaxIOAmpNumber", kInteger, of("max_io_amp")},
          {"MinAmpIO", kFloat, of("min_io")},
          {"SpoolUsage", kBigInt, of("spool_bytes")},
          {"MaxAMPSpool", kBigInt, of("max_amp_spool")}};
}

LogColumns statement_columns() {
  return {{"UserName", kName, "user_name"},
          {"DefaultDatabase", kName, "default_database"},
          {"SessionID", kInteger, "session_id"},
          {"RequestNum", kInteger, "q.query_id"},
          {"AcctString", kName, "NULL"},
          {"AppID", kShortText, "iif(statement_type = 'Load', 'FASTLOAD', 'BTEQ')"},
          {"ClientID", kShortText, "user_name"},
          {"QueryBand", text_type(6160), "nullif(query_band, '')"},
          {"StatementType", kShortText, "statement_type"},
          {"StatementGroup", kName, "statement_group"},
          {"QueryText", text_type(10'000), "nullif(query_text, '')"},
          {"ErrorCode", kInteger, "error_code"},
          {"ErrorText", text_type(1024), "nullif(error_text, '')"},
          {"AbortFlag", kCode, "iif(error_code IN (3513, 3514), 'T', NULL)"},
          {"StartTime", kTimestamp, "start_time"},
          {"FirstStepTime", kTimestamp, later("start_time", "parser_seconds")},
          {"FirstRespTime", kTimestamp, later("start_time", "elapsed_seconds")},
          {"TotalFirstRespTime", kFloat, "elapsed_seconds"},
          {"NumSteps", kInteger, "step_count"},
          {"NumResultRows", kFloat, "result_rows"},
          {"EstResultRows", kFloat, "estimated_rows"},
          {"AMPCPUTime", kFloat, "cpu"},
          {"ParserCPUTime", kFloat, "parser_seconds"},
          {"TotalIOCount", kFloat, "io"},
          {"CriticalPathTime", kFloat, "critical_path_seconds"},
          {"RedistributedRows", kBigInt, "redistributed_rows"},
          {"DuplicatedRows", kBigInt, "duplicated_rows"}};
}

// Scripts name these, but there is no workload management, physical I/O count or time estimate.
LogColumns unknown_figures(std::initializer_list<const char*> names) {
  LogColumns columns;
  for (const char* name : names) columns.push_back({name, kFloat, "NULL"});
  return columns;
}

LogColumns step_identity() {
  return {{"StepLev1Num", kInteger, "s.step"},
          {"StepLev2Num", kInteger, "0"},
          {"StepName", text_type(6), "s.name"}};
}

LogColumn hot_keys(std::string_view condition) {
  return {
      "HotKeys", text_type(4000),
      fmt::format("(SELECT group_concat(printf('%s = %s: %d rows on AMP %d', h.key, h.value, "
                  "h.row_count, h.amp), '; ') FROM hot_keys h WHERE h.query_id = s.query_id AND "
                  "h.step = s.step {})",
                  condition)};
}

LogColumns step_columns() {
  return {{"StepStartTime", kTimestamp, "s.start_time"},
          {"StepStopTime", kTimestamp, later("s.start_time", "wall_seconds")},
          {"EstRowCount", kFloat, "s.estimated_rows"},
          {"Confidence", kShortText, "confidence"},
          {"RowCount", kFloat, "row_count"},
          {"MaxAMPRowCount", kFloat, "max_rows"},
          {"CPUTime", kFloat, "s.cpu"},
          {"IOCount", kFloat, "s.io"},
          {"WaitTime", kFloat, "wait_seconds"},
          {"BytesSent", kBigInt, "bytes_sent"},
          {"NumRuns", kBigInt, "runs"},
          hot_keys("")};
}

std::string meter(int place) {
  return fmt::format("json_extract(a.value, '$[{}]')", place);
}

LogColumns amp_columns() {
  return {{"Vproc", kInteger, meter(0)},      {"CPUTime", kFloat, meter(1) + " / 1e9"},
          {"RowsRead", kBigInt, meter(2)},    {"RowsProduced", kBigInt, meter(3)},
          {"RowCount", kBigInt, meter(4)},    {"IOCount", kBigInt, meter(5)},
          {"SpoolUsage", kBigInt, meter(6)},  {"SpoolHeld", kBigInt, meter(7)},
          {"DupCompares", kBigInt, meter(8)}, hot_keys("AND h.amp = " + meter(0))};
}

// The plus takes the integer affinity off, which would keep SQLite from using the table's index.
std::string joined_to(std::string_view table) {
  return fmt::format("queries q JOIN {} s ON s.query_id = +q.query_id", table);
}

}  // namespace

std::vector<SystemTable> log_tables(const StatementContext& context) {
  return {
      log_table("DBQLogTbl", "queries q WHERE true",
                {statement_columns(), amp_costs("q"),
                 unknown_figures({"DelayTime", "EstProcTime", "ReqIOKB", "ReqPhysIO", "ReqPhysIOKB",
                                  "UsedIota", "WDID", "FeatureUsage"})},
                context),
      log_table("DBQLStepTbl", joined_to("steps"),
                {step_identity(), step_columns(), amp_costs("s"),
                 unknown_figures({"RowCount2", "EstProcTime", "EstCPUCost"})},
                context),
      log_table("DBQLAmpStepTbl", joined_to("steps") + ", json_each(s.amps) a WHERE true",
                {step_identity(), amp_columns()}, context),
      log_table("DBQLHotKeyTbl", joined_to("hot_keys"),
                {{{"StepLev1Num", kInteger, "step"},
                  {"Vproc", kInteger, "amp"},
                  {"KeyColumns", text_type(1000), "key"},
                  {"KeyValue", text_type(1000), "value"},
                  {"RowCount", kBigInt, "row_count"}}},
                context),
      log_table("DBQLSqlTbl", joined_to("texts") + " AND kind = 'sql'",
                {{{"SqlRowNo", kInteger, "row_number"}, {"SqlTextInfo", kLongText, "content"}}},
                context),
      log_table("DBQLExplainTbl", joined_to("texts") + " AND kind = 'explain'",
                {{{"ExpRowNo", kInteger, "row_number"}, {"ExplainText", kLongText, "content"}}},
                context),
      log_table("DBQLObjTbl", joined_to("objects"),
                {{{"ObjectDatabaseName", kName, "database_name"},
                  {"ObjectTableName", kName, "nullif(name, '')"},
                  {"ObjectColumnName", kName, "NULL"},
                  {"ObjectType", text_type(3), "kind"},
                  {"FreqofUse", kInteger, "uses"}}},
                context),
  };
}

// Statements come in order of their own peaks, so those that cannot raise any are not read.
std::vector<uint64_t> peak_spool(const std::string& user, const StatementContext& context) {
  Sqlite& file = context.query_log().file();
  std::vector<uint64_t> peaks(context.amp_count());
  uint64_t lowest_peak = 0;
  const auto add_step = [&](SqliteRow step) {
    for (const plans::AmpMeters& amp : decode_amp_meters(step.text(0))) {
      if (amp.amp < peaks.size()) peaks[amp.amp] = std::max(peaks[amp.amp], amp.spool_held);
    }
  };
  file.for_each_row(
      "SELECT query_id, max_amp_spool FROM queries WHERE user_name = ? ORDER BY 2 DESC", {user},
      [&](SqliteRow statement) {
        if (statement.integer(1) <= lowest_peak) return;
        file.for_each_row("SELECT amps FROM steps WHERE query_id = ?", {statement.integer(0)},
                          add_step);
        lowest_peak = std::ranges::min(peaks);
      });
  return peaks;
}

}  // namespace ampsim::pe::dictionary
