#include "reference.hpp"

#include <sqlite3.h>

namespace ampsim::tests {
namespace {

// Instructions of SQLite's virtual machine, so the same on every run.
constexpr int kMostInstructions = 400'000;

int add_row(void* rows, int width, char** values, char** /*names*/) {
  Row& row = static_cast<std::vector<Row>*>(rows)->emplace_back();
  for (const char* value : std::span(values, width)) {
    row.emplace_back(value == nullptr ? "NULL" : *value == '\0' ? "(empty)" : value);
  }
  return 0;
}

}  // namespace

Reference::Reference() {
  sqlite3_open(":memory:", &database_);
  // All off: version 3.40 can lose a filter when it flattens a UNION ALL that holds a RIGHT JOIN.
  sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, database_, ~0U);
}

Reference::~Reference() {
  sqlite3_close(database_);
}

void Reference::limit_work() {
  sqlite3_progress_handler(
      database_, kMostInstructions, [](void*) { return 1; }, nullptr);
}

std::optional<std::vector<Row>> Reference::answer(const std::string& sql) {
  std::vector<Row> rows;
  const int status = sqlite3_exec(database_, sql.c_str(), add_row, &rows, nullptr);
  if (status == SQLITE_INTERRUPT) return std::nullopt;
  if (status != SQLITE_OK) {
    fail(ErrorCode::Internal, "SQLite refused {}: {}", sql, sqlite3_errmsg(database_));
  }
  return rows;
}

}  // namespace ampsim::tests
