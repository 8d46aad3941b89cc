#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace ampsim::pe {

// The current row of a query.
class SqliteRow {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  int width() const;
  bool is_null(int column) const;
  uint64_t integer(int column) const;
  double floating(int column) const;
  std::string_view text(int column) const;

 private:
  sqlite3_stmt* statement_;
};

// One SQLite file, with a checksum on each page. Every failure is thrown as ErrorCode::Storage and
// names the file.
class Sqlite {
 public:
  // SQLite's integers are signed, so those from 2^63 on are stored as negative ones.
  using Row = std::vector<std::variant<uint64_t, double, std::string_view>>;

  // Creates an empty file if there is none.
  explicit Sqlite(std::string path);

  // Keeps every other process out until this is destroyed. False if another has it.
  bool lock();

  // A file from before the checksums has none, until it is vacuumed.
  bool has_checksums() const;
  // Reads all of the file, and fails if it is damaged.
  void verify();
  [[noreturn]] void fail_damaged(std::string_view symptom) const;

  // Several statements without parameters.
  void run_script(const std::string& sql);
  void run(std::string_view sql, const Row& parameters = {});
  void insert(std::string_view table, const Row& row);
  // Of a query for one number.
  uint64_t integer(std::string_view sql);

  template <class Visit>
  void for_each_row(std::string_view sql, const Row& parameters, Visit visit) {
    sqlite3_stmt* statement = prepare(sql, parameters);
    while (step(statement)) visit(SqliteRow(statement));
  }

  template <class Visit>
  void for_each_row(std::string_view sql, Visit visit) {
    for_each_row(sql, {}, visit);
  }

  // It may stand inside a savepoint of the caller's.
  template <class Write>
  void in_transaction(Write write) {
    const bool is_outermost = !is_in_transaction();
    run("SAVEPOINT unit");
    try {
      write();
      run("RELEASE unit");
    } catch (...) {
      roll_back(is_outermost);
      throw;
    }
  }

 private:
  struct Release {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepare(std::string_view sql, const Row& parameters);
  bool step(sqlite3_stmt* statement);
  bool is_in_transaction() const;
  void roll_back(bool is_outermost);
  void check(int status) const;

  std::string path_;
  std::unique_ptr<sqlite3, Release> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Release>, std::less<>> prepared_;
};

}  // namespace ampsim::pe
