#include "pe/catalog/sqlite.hpp"

#include <sqlite3.h>

#include <cerrno>
#include <cstring>

#include "core/error.hpp"
#include "pe/catalog/page_checksums.hpp"

namespace ampsim::pe {
namespace {

constexpr std::string_view kWrongChecksum = "a page does not match its checksum";

}  // namespace

int SqliteRow::width() const {
  return sqlite3_column_count(statement_);
}

bool SqliteRow::is_null(int column) const {
  return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

double SqliteRow::floating(int column) const {
  return sqlite3_column_double(statement_, column);
}

uint64_t SqliteRow::integer(int column) const {
  return static_cast<uint64_t>(sqlite3_column_int64(statement_, column));
}

std::string_view SqliteRow::text(int column) const {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  return {text, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

void Sqlite::Release::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}

void Sqlite::Release::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Sqlite::Sqlite(std::string path) : path_(std::move(path)) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(path_.c_str(), &connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, checksum_vfs());
  connection_.reset(connection);
  check(status);
  reserve_checksums(connection);
}

bool Sqlite::lock() {
  constexpr int kPatienceMilliseconds = 2000;
  sqlite3_busy_timeout(connection_.get(), kPatienceMilliseconds);
  // The mode is set last, or two jobs that wait for the lock would each keep the other out.
  const int status =
      sqlite3_exec(connection_.get(), "BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; ROLLBACK",
                   nullptr, nullptr, nullptr);
  if (status == SQLITE_BUSY) return false;
  check(status);
  return true;
}

bool Sqlite::has_checksums() const {
  return pe::has_checksums(connection_.get());
}

void Sqlite::verify() {
  // The first read plays back any journal.
  integer("SELECT count(*) FROM sqlite_schema");
  if (!all_pages_match(connection_.get())) fail_damaged(kWrongChecksum);
  for_each_row("PRAGMA integrity_check(1)", [&](SqliteRow row) {
    if (row.text(0) != "ok") fail_damaged("it fails SQLite's integrity check");
  });
}

void Sqlite::fail_damaged(std::string_view symptom) const {
  fail(ErrorCode::Storage, "The file {} is damaged: {}.", path_, symptom);
}

void Sqlite::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Sqlite::run(std::string_view sql, const Row& parameters) {
  step(prepare(sql, parameters));
}

void Sqlite::insert(std::string_view table, const Row& row) {
  std::string marks = "?";
  for (size_t count = 1; count < row.size(); ++count) marks += ",?";
  run(fmt::format("INSERT INTO {} VALUES ({})", table, marks), row);
}

uint64_t Sqlite::integer(std::string_view sql) {
  uint64_t number = 0;
  for_each_row(sql, [&](SqliteRow row) { number = row.integer(0); });
  return number;
}

sqlite3_stmt* Sqlite::prepare(std::string_view sql, const Row& parameters) {
  auto found = prepared_.find(sql);
  if (found == prepared_.end()) {
    sqlite3_stmt* fresh = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &fresh,
                             nullptr));
    found = prepared_.emplace(sql, fresh).first;
  }
  sqlite3_stmt* statement = found->second.get();
  sqlite3_reset(statement);
  int index = 0;
  for (const auto& parameter : parameters) {
    ++index;
    if (const auto* text = std::get_if<std::string_view>(&parameter)) {
      check(sqlite3_bind_text(statement, index, text->empty() ? "" : text->data(),
                              static_cast<int>(text->size()), SQLITE_TRANSIENT));
    } else if (const auto* number = std::get_if<double>(&parameter)) {
      check(sqlite3_bind_double(statement, index, *number));
    } else {
      check(sqlite3_bind_int64(statement, index,
                               static_cast<int64_t>(std::get<uint64_t>(parameter))));
    }
  }
  return statement;
}

bool Sqlite::step(sqlite3_stmt* statement) {
  const int status = sqlite3_step(statement);
  if (status != SQLITE_ROW && status != SQLITE_DONE) check(status);
  return status == SQLITE_ROW;
}

bool Sqlite::is_in_transaction() const {
  return sqlite3_get_autocommit(connection_.get()) == 0;
}

void Sqlite::roll_back(bool is_outermost) {
  // After some failures SQLite has rolled back already, and this fails harmlessly.
  sqlite3_exec(connection_.get(), is_outermost ? "ROLLBACK" : "ROLLBACK TO unit; RELEASE unit",
               nullptr, nullptr, nullptr);
}

void Sqlite::check(int status) const {
  if (status == SQLITE_OK) return;
  sqlite3* connection = connection_.get();
  const char* cause = sqlite3_errmsg(connection);
  if (sqlite3_extended_errcode(connection) == SQLITE_IOERR_DATA) fail_damaged(kWrongChecksum);
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) fail_damaged(cause);
  const int system_error = status == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(connection);
  const bool is_from_system =
      status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  if (is_from_system && system_error != 0) cause = std::strerror(system_error);
  fail(ErrorCode::Storage, "Cannot use {}: {}.", path_, cause);
}

}  // namespace ampsim::pe
