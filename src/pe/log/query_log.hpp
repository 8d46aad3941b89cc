#pragma once

#include <optional>
#include <span>

#include "core/statement_result.hpp"
#include "pe/catalog/sqlite.hpp"

namespace ampsim::plans {
struct StepRecord;
}

namespace ampsim::pe {

struct LogEntry;

struct LoggingRule {
  std::string user;  // Empty for all who have no rule of their own.
  bool is_on = true;
  uint64_t text_length = 200;  // Of QueryText.
};

// Every statement with its steps and each AMP's part in them, in an SQLite file beside the catalog.
// It is never synced, and no fault in it fails a statement. docs/querylog.md gives the format.
class QueryLog {
 public:
  // Without a folder the log ends with the job. Past `size_limit` its oldest statements go.
  QueryLog(const std::optional<std::string>& folder, uint64_t size_limit);

  // They keep rising from one job to the next.
  uint64_t next_query_id() { return ++last_query_id_; }
  int64_t last_session_number() const { return last_session_number_; }

  void append(const LogEntry& entry, const StatementResult& result,
              std::span<const plans::StepRecord> steps);
  // For statements from this one on that were logged as done, and then undone.
  void mark_undone(uint64_t first_query_id, const Error& cause);

  // A rule for all replaces every other.
  void set_rule(const LoggingRule& rule);
  std::vector<LoggingRule> rules();

  // For the report: a JSON text for each statement that was advised on, in place of an earlier one.
  void keep_findings(std::string_view statement, std::string_view json);
  std::vector<std::string> kept_findings();

  // What is logged between these is forgotten at the end.
  void begin_trial();
  void end_trial();

  // For the tables of DBC to read.
  Sqlite& file() { return *file_; }

 private:
  void open(const std::string& path);
  LoggingRule rule_for(const std::string& user);
  void drop_oldest();
  template <class Write>
  void try_to(Write write);

  std::optional<Sqlite> file_;
  uint64_t size_limit_;
  uint64_t page_bytes_ = 0;
  uint64_t last_query_id_ = 0;
  int64_t last_session_number_ = 0;  // Of the jobs before this one.
  std::string current_user_;
  std::optional<LoggingRule> current_rule_;  // That user's, kept to spare each statement a query.
  bool has_warned_ = false;
};

}  // namespace ampsim::pe
