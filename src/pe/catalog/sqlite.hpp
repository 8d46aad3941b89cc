#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace ampsim::pe {

// The current row of a query.
class SqliteRow {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  uint64_t integer(int column) const;
  std::string_view text(int column) const;

 private:
  sqlite3_stmt* statement_;
};

// One SQLite file. Every failure is thrown as ErrorCode::Storage and names the file.
class Sqlite {
 public:
  // SQLite's integers are signed, so those from 2^63 on are stored as negative ones.
  using Parameters = std::initializer_list<std::variant<uint64_t, std::string_view>>;

  // Creates an empty file if there is none.
  explicit Sqlite(std::string path);

  // Keeps every other process out until this is destroyed. False if another has it.
  bool lock(int patience_milliseconds);

  // Several statements without parameters.
  void run_script(const std::string& sql);
  void run(std::string_view sql, Parameters parameters = {});
  // Of a query for one number.
  uint64_t integer(std::string_view sql);

  template <class Visit>
  void for_each_row(std::string_view sql, Visit visit) {
    sqlite3_stmt* statement = prepare(sql, {});
    while (step(statement)) visit(SqliteRow(statement));
  }

  template <class Write>
  void in_transaction(Write write) {
    run("BEGIN");
    try {
      write();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  struct Release {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepare(std::string_view sql, Parameters parameters);
  bool step(sqlite3_stmt* statement);
  void roll_back();
  void check(int status) const;

  std::string path_;
  std::unique_ptr<sqlite3, Release> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Release>, std::less<>> prepared_;
};

}  // namespace ampsim::pe
