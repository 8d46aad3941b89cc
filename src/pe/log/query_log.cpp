#include "pe/log/query_log.hpp"

#include "core/log.hpp"
#include "pe/catalog/database_folder.hpp"
#include "pe/log/amp_meters_text.hpp"
#include "pe/log/log_rows.hpp"

namespace ampsim::pe {
namespace {

constexpr uint64_t kLogFormatVersion = 1;
// Dropping a quarter at a time keeps the cost for each statement constant.
constexpr uint64_t kDroppedShare = 4;
// The meters of a few AMPs take less room than the rest of a step.
constexpr std::string_view kHasManyMeters = "s.active_amps > 16 AND length(amps) > 2";

// With thousands of AMPs their meters are nearly all of the log, and would push whole statements
// out. So while they fill a quarter of it, the cheaper of the older statements lose theirs.
bool drop_amp_meters(Sqlite& file, uint64_t size_limit) {
  uint64_t statements = 0;
  uint64_t bytes = 0;
  file.for_each_row(
      fmt::format("SELECT count(DISTINCT query_id), sum(length(amps)) FROM steps s WHERE {}",
                  kHasManyMeters),
      [&](SqliteRow row) {
        statements = row.integer(0);
        bytes = row.integer(1);
      });
  if (bytes < size_limit / kDroppedShare || statements < kDroppedShare) return false;
  file.run(fmt::format(R"(
    WITH older AS (SELECT DISTINCT query_id FROM steps s WHERE {} ORDER BY 1 LIMIT ?)
    UPDATE steps SET amps = ? WHERE query_id IN (
      SELECT query_id FROM older JOIN queries USING (query_id) ORDER BY max_cpu LIMIT ?))",
                       kHasManyMeters),
           {statements / 2, kNoAmpMeters, statements / kDroppedShare});
  return true;
}

LoggingRule rule_in(SqliteRow row) {
  return {std::string(row.text(0)), row.integer(1) != 0, row.integer(2)};
}

}  // namespace

QueryLog::QueryLog(const std::optional<std::string>& folder, uint64_t size_limit)
    : size_limit_(size_limit) {
  try {
    open(folder ? path_in(*folder, kLogFileName) : "");
  } catch (const Error& error) {
    if (!folder) throw;
    log(LogLevel::Warning,
        "{} This job's query log will not be kept. Delete the file to start anew.", error.what());
    open("");
  }
}

// Without a name, SQLite keeps a file in memory until it grows, and removes it at the end.
void QueryLog::open(const std::string& path) {
  file_.emplace(path);
  file_->run_script("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF");
  const uint64_t version = file_->integer("PRAGMA user_version");
  if (version > kLogFormatVersion) fail(ErrorCode::Storage, "{} is of a newer format.", path);
  if (version == 0) {
    // Or the first page would get a journal file, which a crash could leave behind for good.
    file_->run_script("PRAGMA journal_mode = MEMORY");
    file_->run_script(fmt::format(
        "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = {}; BEGIN; {} "
        "CREATE TABLE rules (user_name PRIMARY KEY COLLATE NOCASE, is_on, text_length); "
        "PRAGMA user_version = {}; COMMIT",
        path.empty() ? "MEMORY" : "WAL", kLogSchema, kLogFormatVersion));
  }
  file_->run_script(
      "PRAGMA wal_autocheckpoint = 256; "
      "CREATE TABLE IF NOT EXISTS findings (statement PRIMARY KEY, content)");
  page_bytes_ = file_->integer("PRAGMA page_size");
  file_->for_each_row("SELECT max(query_id), session_id FROM queries", [&](SqliteRow row) {
    last_query_id_ = row.integer(0);
    last_session_number_ = static_cast<int64_t>(row.integer(1));
  });
}

template <class Write>
void QueryLog::try_to(Write write) {
  try {
    write();
  } catch (const std::exception& error) {
    if (!has_warned_) log(LogLevel::Warning, "The query log is incomplete. {}", error.what());
    has_warned_ = true;
  }
}

void QueryLog::append(const LogEntry& entry, const StatementResult& result,
                      std::span<const plans::StepRecord> steps) {
  try_to([&] {
    if (!current_rule_ || current_user_ != entry.logon.user) {
      current_user_ = entry.logon.user;
      current_rule_ = rule_for(current_user_);
    }
    if (!current_rule_->is_on) return;
    file_->in_transaction([&] {
      drop_oldest();
      write_log_rows(*file_, entry, result, steps, current_rule_->text_length);
    });
  });
}

// Room is made before a statement is added, so the latest one, and with it the query id, is kept.
void QueryLog::drop_oldest() {
  const auto bytes_in_use = [&] {
    return (file_->integer("PRAGMA page_count") - file_->integer("PRAGMA freelist_count")) *
           page_bytes_;
  };
  while (bytes_in_use() > size_limit_) {
    if (drop_amp_meters(*file_, size_limit_)) continue;
    const uint64_t first = file_->integer("SELECT min(query_id) FROM queries");
    if (first == 0) return;
    const uint64_t last = first + (last_query_id_ - first) / kDroppedShare;
    for (const char* table : kLogTables) {
      file_->run(fmt::format("DELETE FROM {} WHERE query_id <= ?", table), {last});
    }
  }
}

void QueryLog::mark_undone(uint64_t first_query_id, const Error& cause) {
  try_to([&] {
    file_->run(
        "UPDATE queries SET error_code = ?, error_text = 'A later statement of the request "
        "failed.' "
        "WHERE query_id >= ? AND error_code = 0",
        {static_cast<uint64_t>(cause.code()), first_query_id});
  });
}

LoggingRule QueryLog::rule_for(const std::string& user) {
  LoggingRule rule;
  file_->for_each_row("SELECT * FROM rules WHERE user_name IN ('', ?) ORDER BY user_name", {user},
                      [&](SqliteRow row) { rule = rule_in(row); });
  return rule;
}

void QueryLog::set_rule(const LoggingRule& rule) {
  current_rule_.reset();
  file_->in_transaction([&] {
    if (rule.user.empty()) file_->run("DELETE FROM rules");
    file_->run("REPLACE INTO rules VALUES (?, ?, ?)",
               {rule.user, uint64_t{rule.is_on}, rule.text_length});
  });
}

std::vector<LoggingRule> QueryLog::rules() {
  std::vector<LoggingRule> rules{rule_for("")};
  file_->for_each_row("SELECT * FROM rules WHERE user_name <> '' ORDER BY user_name",
                      [&](SqliteRow row) { rules.push_back(rule_in(row)); });
  return rules;
}

void QueryLog::keep_findings(std::string_view statement, std::string_view json) {
  try_to([&] { file_->run("REPLACE INTO findings VALUES (?, ?)", {statement, json}); });
}

std::vector<std::string> QueryLog::kept_findings() {
  std::vector<std::string> found;
  file_->for_each_row("SELECT content FROM findings ORDER BY rowid",
                      [&](SqliteRow row) { found.emplace_back(row.text(0)); });
  return found;
}

void QueryLog::begin_trial() {
  try_to([&] { file_->run("SAVEPOINT trial"); });
}

void QueryLog::end_trial() {
  current_rule_.reset();
  try_to([&] { file_->run_script("ROLLBACK TO trial; RELEASE trial"); });
}

}  // namespace ampsim::pe
