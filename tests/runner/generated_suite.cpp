#include <sqlite3.h>

#include <algorithm>
#include <iostream>

#include "answers.hpp"
#include "query_generator.hpp"
#include "suites.hpp"

namespace ampsim::tests {
namespace {

using Lines = std::vector<std::string>;

constexpr int kQueriesPerSeed = 40;

Lines sorted_lines(const std::vector<Row>& rows) {
  Lines lines = lines_of(rows);
  std::sort(lines.begin(), lines.end());
  return lines;
}

// SQLite supplies the answers.
class Reference {
 public:
  Reference() {
    sqlite3_open(":memory:", &database_);
    // All off: version 3.40 can lose a filter when it flattens a UNION ALL that holds a RIGHT JOIN.
    sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, database_, ~0U);
  }
  ~Reference() { sqlite3_close(database_); }
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;

  Lines answer(const std::string& sql) {
    std::vector<Row> rows;
    if (sqlite3_exec(database_, sql.c_str(), add_row, &rows, nullptr) != SQLITE_OK) {
      fail(ErrorCode::Internal, "SQLite refused {}: {}", sql, sqlite3_errmsg(database_));
    }
    return sorted_lines(rows);
  }

 private:
  static int add_row(void* rows, int width, char** values, char**) {
    Row& row = static_cast<std::vector<Row>*>(rows)->emplace_back();
    for (const char* value : std::span(values, width)) {
      row.emplace_back(value == nullptr ? "NULL" : *value == '\0' ? "(empty)" : value);
    }
    return 0;
  }

  sqlite3* database_ = nullptr;
};

void create_tables(const QueryGenerator& generator, uint32_t seed, pe::Session& session,
                   Reference& reference) {
  const auto run = [&](const std::string& sql) {
    if (const std::optional<Error> error = execute(session, sql).error) throw Error(*error);
  };
  for (const QueryGenerator::Table& table : generator.tables()) {
    const std::string definition = fmt::format("TABLE {} {}", table.name, QueryGenerator::kColumns);
    reference.answer("CREATE " + definition);
    run(fmt::format("CREATE MULTISET {} {}", definition, table.design));
    for (const std::string& row : table.rows) {
      const std::string insert = fmt::format("INSERT INTO {} VALUES {}", table.name, row);
      reference.answer(insert);
      run(insert);
    }
    if (seed % 2 == 0)
      run("COLLECT STATISTICS COLUMN (k), COLUMN (a), COLUMN (s) ON " + table.name);
  }
}

size_t count_failures(uint32_t seed, const TestSystem& system) {
  QueryGenerator generator(seed);
  Reference reference;
  pe::Session session(system.dispatcher, {.amp_count = system.amp_count},
                      system.settings.resolve());
  create_tables(generator, seed, session, reference);

  size_t failures = 0;
  std::string figures;
  for (int query = 0; query < kQueriesPerSeed; ++query) {
    const std::string sql = generator.next_query();
    const StatementResult statement = execute(session, sql);
    const Lines expected = reference.answer(sql);
    const Lines actual = statement.error ? Lines{describe(*statement.error)}
                                         : sorted_lines(rows_of(statement.result));
    if (actual != expected) {
      print_mismatch(fmt::format("seed {}, query {}", seed, query), sql, expected, actual);
      ++failures;
    }
    const Figures& counted = statement.figures;
    figures += fmt::format(
        "seed {}, query {}: {} AMPs, {} I/O, {} spool, {} redistributed, {} duplicated\n", seed,
        query, counted.active_amps, counted.io_count, counted.spool_bytes,
        counted.redistributed_rows, counted.duplicated_rows);
  }
  std::cout << figures << std::flush;
  return failures;
}

}  // namespace

bool run_generated_queries(uint32_t first_seed, uint32_t seed_count, const TestSystem& system) {
  size_t failures = 0;
  for (uint32_t seed = first_seed; seed < first_seed + seed_count; ++seed) {
    failures += count_failures(seed, system);
  }
  std::cout << fmt::format("{} of {} generated queries failed\n", failures,
                           seed_count * kQueriesPerSeed);
  return failures == 0;
}

}  // namespace ampsim::tests
