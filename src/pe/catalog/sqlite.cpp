#include "pe/catalog/sqlite.hpp"

#include <sqlite3.h>

#include "core/error.hpp"

namespace ampsim::pe {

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
  const int status = sqlite3_open(path_.c_str(), &connection);
  connection_.reset(connection);
  check(status);
}

bool Sqlite::lock(int patience_milliseconds) {
  sqlite3_busy_timeout(connection_.get(), patience_milliseconds);
  // The mode is set last, or two jobs that wait for the lock would each keep the other out.
  const int status =
      sqlite3_exec(connection_.get(), "BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; ROLLBACK",
                   nullptr, nullptr, nullptr);
  if (status == SQLITE_BUSY) return false;
  check(status);
  return true;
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
  fail(ErrorCode::Storage, "Cannot use {}: {}.", path_, sqlite3_errmsg(connection_.get()));
}

}  // namespace ampsim::pe
