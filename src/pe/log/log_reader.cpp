#include "pe/log/log_reader.hpp"

#include "pe/log/amp_meters_text.hpp"

namespace ampsim::pe {
namespace {

// Gives a row's columns in turn.
class ColumnsInTurn {
 public:
  explicit ColumnsInTurn(SqliteRow row) : row_(row) {}

  uint64_t integer() { return row_.integer(next_++); }
  double floating() { return row_.floating(next_++); }
  std::string text() { return std::string(row_.text(next_++)); }

 private:
  SqliteRow row_;
  int next_ = 0;
};

// Without the plus, SQLite compares as integers, and cannot use the index of the untyped column.
constexpr std::string_view kStatementQuery = R"(
  SELECT query_id, session_id, user_name, default_database, query_band, statement_type, error_code,
    error_text, start_time, parser_seconds, result_rows, elapsed_seconds, cpu, max_cpu,
    critical_path_seconds, active_amps, io, spool_bytes, redistributed_rows, duplicated_rows, max_io,
    (SELECT sum(s.active_amps) FROM steps s WHERE s.query_id = +q.query_id)
  FROM queries q WHERE query_id BETWEEN ? AND ? ORDER BY query_id)";

LoggedStatement statement_in(ColumnsInTurn row) {
  return {.query_id = row.integer(),
          .session_number = row.integer(),
          .user = row.text(),
          .default_database = row.text(),
          .query_band = row.text(),
          .type = row.text(),
          .error_code = static_cast<int>(row.integer()),
          .error_text = row.text(),
          .start_time = static_cast<int64_t>(row.integer()),
          .parser_seconds = row.floating(),
          .result_rows = row.integer(),
          .figures = {.elapsed_seconds = row.floating(),
                      .amp_cpu_seconds = row.floating(),
                      .max_amp_cpu_seconds = row.floating(),
                      .critical_path_seconds = row.floating(),
                      .active_amps = row.integer(),
                      .io_count = row.integer(),
                      .spool_bytes = row.integer(),
                      .redistributed_rows = row.integer(),
                      .duplicated_rows = row.integer()},
          .max_amp_io = row.integer(),
          .amp_steps = row.integer()};
}

constexpr std::string_view kStepQuery = R"(
  SELECT step, runs, wall_seconds, wait_seconds, bytes_sent, active_amps, cpu, row_count, io,
    spool_bytes, max_cpu, max_rows, max_io, max_amp_spool, amps, name, estimated_rows, confidence
  FROM steps WHERE query_id = ?)";

plans::AmpMeters meters_in(ColumnsInTurn& row) {
  return {.cpu_seconds = row.floating(),
          .rows_kept = row.integer(),
          .io_count = row.integer(),
          .spool_written = row.integer()};
}

void add_step_figures(ColumnsInTurn& row, LoggedStep& step) {
  step.runs = row.integer();
  step.wall_seconds = row.floating();
  step.wait_seconds = row.floating();
  step.bytes_sent = row.integer();
  step.active_amps = row.integer();
  step.total = meters_in(row);
  step.most = meters_in(row);
  step.amps = decode_amp_meters(row.text());
  if (step.outline.name.empty()) {
    step.outline = {.name = row.text(),
                    .estimated_rows = row.floating(),
                    .confidence = row.text(),
                    .rows_read = total(step.amps, &plans::AmpMeters::rows_read),
                    .actual_rows = step.total.rows_kept};
  }
  step.total.rows_read = step.outline.rows_read;
}

std::string logged_text(Sqlite& file, uint64_t query_id, std::string_view kind) {
  std::string text;
  file.for_each_row("SELECT content FROM texts WHERE query_id = ? AND kind = ? ORDER BY row_number",
                    {query_id, kind}, [&](SqliteRow row) { text += row.text(0); });
  return text;
}

// Each step is a line that begins with its number, but a literal in it can hold line ends.
std::vector<LoggedStep> steps_of_plan(std::string_view plan) {
  std::vector<LoggedStep> steps;
  while (!plan.empty()) {
    const size_t end =
        std::min(plan.find(fmt::format("\n{}) ", steps.size() + 2)), plan.size() - 1);
    const std::string_view line = plan.substr(0, end);
    steps.push_back({.text = std::string(line.substr(line.find(' ') + 1))});
    plan.remove_prefix(end + 1);
  }
  return steps;
}

}  // namespace

std::vector<LoggedStatement> read_statements(QueryLog& log, uint64_t first_query_id,
                                             uint64_t last_query_id) {
  Sqlite& file = log.file();
  std::vector<LoggedStatement> statements;
  file.for_each_row(kStatementQuery, {first_query_id, last_query_id},
                    [&](SqliteRow row) { statements.push_back(statement_in(ColumnsInTurn(row))); });
  for (LoggedStatement& statement : statements) {
    statement.sql = logged_text(file, statement.query_id, "sql");
    file.for_each_row("SELECT database_name, name, kind FROM objects WHERE query_id = ?",
                      {statement.query_id}, [&](SqliteRow columns) {
                        ColumnsInTurn row(columns);
                        statement.objects.push_back({row.text(), row.text(), row.text()});
                      });
  }
  return statements;
}

std::vector<LoggedStep> read_steps(QueryLog& log, uint64_t query_id) {
  Sqlite& file = log.file();
  std::vector<LoggedStep> steps = steps_of_plan(logged_text(file, query_id, "explain"));
  if (const std::string json = logged_text(file, query_id, "outline"); !json.empty()) {
    std::vector<StepOutline> outlines = decode_outlines(json);
    steps.resize(outlines.size());
    for (size_t index = 0; index < steps.size(); ++index) {
      steps[index].outline = std::move(outlines[index]);
    }
  }
  const auto numbered = [&](uint64_t number) -> LoggedStep& {
    if (number == 0 || number > steps.size()) fail(ErrorCode::Storage, "The query log is damaged.");
    return steps[number - 1];
  };
  file.for_each_row(kStepQuery, {query_id}, [&](SqliteRow columns) {
    ColumnsInTurn row(columns);
    add_step_figures(row, numbered(row.integer()));
  });
  file.for_each_row("SELECT step, amp, key, value, row_count FROM hot_keys WHERE query_id = ?",
                    {query_id}, [&](SqliteRow columns) {
                      ColumnsInTurn row(columns);
                      LoggedStep& step = numbered(row.integer());
                      step.hot_keys.push_back({static_cast<uint32_t>(row.integer()), row.text(),
                                               row.text(), row.integer()});
                    });
  return steps;
}

}  // namespace ampsim::pe
