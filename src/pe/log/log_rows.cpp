#include "pe/log/log_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "pe/log/amp_meters_text.hpp"
#include "pe/log/step_outline.hpp"
#include "plans/explain/step_phrases.hpp"

namespace ampsim::pe {

const std::string_view kLogSchema = R"(
  CREATE TABLE queries (query_id INTEGER PRIMARY KEY, session_id, user_name, default_database,
    query_band, statement_type, statement_group, query_text, error_code, error_text, start_time,
    elapsed_seconds, parser_seconds, step_count, result_rows, active_amps, spool_bytes,
    redistributed_rows, duplicated_rows, critical_path_seconds, estimated_rows,
    cpu, max_cpu, min_cpu, max_cpu_amp, io, max_io, min_io, max_io_amp, max_amp_spool);
  CREATE TABLE texts (query_id, kind, row_number, content, PRIMARY KEY (query_id, kind, row_number));
  CREATE TABLE steps (query_id, step, name, start_time, wall_seconds, wait_seconds, bytes_sent, runs,
    estimated_rows, confidence, row_count, max_rows, spool_bytes, active_amps,
    cpu, max_cpu, min_cpu, max_cpu_amp, io, max_io, min_io, max_io_amp, max_amp_spool, amps,
    PRIMARY KEY (query_id, step));
  CREATE TABLE hot_keys (query_id, step, amp, key, value, row_count);
  CREATE INDEX hot_keys_of_step ON hot_keys (query_id, step);
  CREATE TABLE objects (query_id, database_name, name, kind, uses,
    PRIMARY KEY (query_id, database_name, name)) WITHOUT ROWID;
)";

namespace {

using plans::AmpMeters;
using plans::StepRecord;

// Teradata's, for a row of SQL or EXPLAIN text.
constexpr size_t kTextRowCharacters = 31'000;

template <class Number>
void add_spread(std::span<const AmpMeters> amps, Number AmpMeters::*meter, Sqlite::Row& row) {
  const auto by_meter = [&](const AmpMeters& left, const AmpMeters& right) {
    return left.*meter < right.*meter;
  };
  const AmpMeters idle;
  const AmpMeters& most =
      amps.empty() ? idle : *std::max_element(amps.begin(), amps.end(), by_meter);
  const AmpMeters& least =
      amps.empty() ? idle : *std::min_element(amps.begin(), amps.end(), by_meter);
  row.insert(row.end(), {total(amps, meter), most.*meter, least.*meter, most.amp});
}

// The columns from cpu to max_amp_spool, which statements and steps share.
void add_costs(std::span<const AmpMeters> amps, uint64_t max_amp_spool, Sqlite::Row& row) {
  add_spread(amps, &AmpMeters::cpu_seconds, row);
  add_spread(amps, &AmpMeters::io_count, row);
  row.emplace_back(max_amp_spool);
}

std::string_view short_name(const plans::Step& step, const StatementKind& statement) {
  if (std::holds_alternative<plans::TableSink>(step.sink)) {
    if (statement.type == "Merge Into") return "MRM";
    if (statement.type == "Update") return "MRU";
    return statement.type == "Delete" ? "DEL" : "MRG";
  }
  const std::string_view name = plans::step_name(step);
  if (name == "JOIN") return "JIN";
  if (name == "STAT FUNCTION") return "STATFN";
  return name.substr(0, 3);
}

void write_steps(Sqlite& file, uint64_t query_id, const LogEntry& entry,
                 std::span<const StepRecord> steps, const std::vector<StepOutline>& outlines) {
  double seconds = entry.parser_seconds;
  for (uint64_t number = 1; number <= steps.size(); ++number) {
    const StepRecord& record = steps[number - 1];
    if (record.runs == 0) continue;
    const StepOutline& outline = outlines[number - 1];
    Sqlite::Row row{query_id,
                    number,
                    short_name(record.step, entry.kind),
                    static_cast<uint64_t>(entry.start_time) + static_cast<uint64_t>(seconds * 1e6),
                    record.wall_seconds,
                    record.wait_seconds,
                    record.bytes_sent,
                    record.runs,
                    outline.estimated_rows,
                    outline.confidence,
                    total(record.amps, &AmpMeters::rows_kept),
                    highest(record.amps, &AmpMeters::rows_kept),
                    total(record.amps, &AmpMeters::spool_written),
                    record.amps.size()};
    add_costs(record.amps, highest(record.amps, &AmpMeters::spool_written), row);
    const std::string amps = encode_amp_meters(record.amps);
    row.emplace_back(amps);
    file.insert("steps", row);
    for (const plans::HotKey& hot : record.hot_keys) {
      file.insert("hot_keys", {query_id, number, hot.amp, hot.key, hot.value, hot.rows});
    }
    seconds += record.wall_seconds;
  }
}

void write_text(Sqlite& file, uint64_t query_id, std::string_view kind, std::string_view text) {
  for (uint64_t number = 1; !text.empty(); ++number) {
    std::string_view part = first_characters(text, kTextRowCharacters);
    // A search must find a phrase in one row.
    const size_t line_end = part.rfind('\n');
    if (part.size() < text.size() && line_end != part.npos) part = part.substr(0, line_end + 1);
    file.insert("texts", {query_id, kind, number, part});
    text.remove_prefix(part.size());
  }
}

std::string explain_text(std::span<const StepRecord> steps) {
  std::string text;
  for (size_t index = 0; index < steps.size(); ++index) {
    text += fmt::format("{}) {}\n", index + 1, fmt::join(step_phrases(steps[index].step), " "));
  }
  return text;
}

void write_objects(Sqlite& file, uint64_t query_id, std::span<const CatalogObject> objects) {
  for (const CatalogObject& object : objects) {
    const TablePointer table = object_as<Table>(object);
    const std::string_view kind = table                      ? (table->join_index ? "JIx" : "Tab")
                                  : object_as<View>(object)  ? "Viw"
                                  : object_as<Macro>(object) ? "Mac"
                                                             : "DB";
    file.run("INSERT INTO objects VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET uses = uses + 1",
             {query_id, database_of(object), name_of(object), kind});
  }
}

}  // namespace

void write_log_rows(Sqlite& file, const LogEntry& entry, const StatementResult& result,
                    std::span<const StepRecord> steps, uint64_t text_length) {
  std::vector<AmpMeters> amps;
  uint64_t steps_run = 0;
  uint64_t max_amp_spool = 0;
  for (const StepRecord& record : steps) {
    add_meters(amps, record.amps);
    steps_run += record.runs > 0 ? 1 : 0;
    max_amp_spool = std::max(max_amp_spool, highest(record.amps, &AmpMeters::spool_held));
  }
  const Figures& figures = result.figures;
  const std::string band = entry.logon.query_band();
  const std::string error = result.error ? loggable_text(result.error->what(), entry.kind) : "";
  Sqlite::Row row{result.query_id,
                  static_cast<uint64_t>(entry.logon.session_number),
                  entry.logon.user,
                  entry.logon.default_database,
                  band,
                  entry.kind.type,
                  entry.kind.group,
                  first_characters(entry.text, text_length),
                  result.error ? static_cast<uint64_t>(result.error->code()) : 0,
                  error,
                  static_cast<uint64_t>(entry.start_time),
                  figures.elapsed_seconds,
                  entry.parser_seconds,
                  steps_run,
                  result.activity_count,
                  figures.active_amps,
                  figures.spool_bytes,
                  figures.redistributed_rows,
                  figures.duplicated_rows,
                  figures.critical_path_seconds,
                  steps.empty() ? 0 : steps.back().step.estimate.rows};
  add_costs(amps, max_amp_spool, row);
  file.insert("queries", row);
  write_text(file, result.query_id, "sql", entry.text);
  write_text(file, result.query_id, "explain", explain_text(steps));
  std::vector<StepOutline> outlines;
  for (const StepRecord& record : steps) outlines.push_back(outline_of(record, entry));
  if (!steps.empty()) write_text(file, result.query_id, "outline", encode_outlines(outlines));
  write_steps(file, result.query_id, entry, steps, outlines);
  write_objects(file, result.query_id, entry.objects);
}

}  // namespace ampsim::pe
