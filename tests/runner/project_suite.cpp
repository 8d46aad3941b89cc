#include <algorithm>
#include <iostream>

#include "answers.hpp"
#include "core/text.hpp"
#include "pe/catalog/table.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "suites.hpp"
#include "test_file.hpp"
#include "tuning/phrases.hpp"

namespace ampsim::tests {
namespace {

using tuning::contains_phrase;
using Lines = std::vector<std::string>;

using Tables = std::map<std::string, std::shared_ptr<const pe::Table>>;

struct Mismatch {
  Lines expected;
  Lines actual;
};

std::optional<Mismatch> check_statement(const Record& record, const StatementResult& statement) {
  const std::string outcome = record.word(1);
  const std::optional<Error>& error = statement.error;
  bool matches = false;
  if (outcome == "error") {
    matches = error && std::to_string(static_cast<int>(error->code())) == record.word(2) &&
              contains_phrase(error->what(), record.words_from(3));
  } else if (outcome == "warning") {
    matches = !error && !statement.warnings.empty() &&
              contains_phrase(join(statement.warnings, " "), record.words_from(2));
  } else if (outcome == "ok") {
    matches = !error && contains_phrase(statement.message, record.words_from(2));
  }
  if (matches) return std::nullopt;
  Mismatch mismatch{{record.words_from(1)}, {error ? describe(*error) : "ok " + statement.message}};
  for (const std::string& warning : statement.warnings)
    mismatch.actual.push_back("warning " + warning);
  return mismatch;
}

std::optional<Mismatch> check_query(const Record& record, const StatementResult& statement) {
  Mismatch lines{record.expected, lines_of(rows_of(statement.result))};
  if (statement.error) return Mismatch{record.expected, {describe(*statement.error)}};
  if (statement.result.columns.size() != record.word(1).size()) {
    return Mismatch{{fmt::format("{} columns", record.word(1).size())},
                    {fmt::format("{} columns", statement.result.columns.size())}};
  }
  if (record.word(2) == "rowsort") {
    std::sort(lines.expected.begin(), lines.expected.end());
    std::sort(lines.actual.begin(), lines.actual.end());
  }
  return lines.expected == lines.actual ? std::nullopt : std::optional(lines);
}

std::optional<Mismatch> check_plan(const Record& record, const StatementResult& statement) {
  if (statement.error) return Mismatch{record.expected, {describe(*statement.error)}};
  Mismatch mismatch{.actual = lines_of(rows_of(statement.result))};
  const std::string plan = join(mismatch.actual, " ");
  for (const std::string& phrase : record.expected) {
    if (!tuning::shows(plan, phrase)) mismatch.expected.push_back(phrase);
  }
  return mismatch.expected.empty() ? std::nullopt : std::optional(mismatch);
}

// On every column of each table that has changed since the last call. A table that can have no
// statistics refuses, which does no harm.
void collect_statistics(pe::Session& session, Tables& collected) {
  for (const auto& [name, table] : session.tables()) {
    if (collected[name] == table) continue;
    for (const pe::TableColumn& column : table->columns) {
      execute(session, fmt::format(R"(COLLECT STATISTICS ON {} COLUMN ("{}"))", name, column.name));
    }
  }
  collected = session.tables();
}

// False if the file looks at statistics or the dictionary itself, or has transactions, inside which
// COLLECT STATISTICS is not free to run.
bool tests_only_answers(std::span<const Record> records, const Settings& settings) {
  const auto is_sensitive = [](const Record& record) {
    const std::string sql = to_upper(record.sql);
    for (const char* word : {"COLLECT STAT", "EXPLAIN", "DBC.", "BT;", "TRANSACTION"}) {
      if (sql.find(word) != sql.npos) return true;
    }
    return sql == "BT";
  };
  return settings.session_mode == SessionMode::Teradata &&
         std::none_of(records.begin(), records.end(), is_sensitive);
}

std::optional<Mismatch> check(const Record& record, pe::Session& session) {
  const std::string kind = record.word(0);
  if (kind == "statement") return check_statement(record, execute(session, record.sql));
  if (kind == "query") return check_query(record, execute(session, record.sql));
  if (kind == "plan") return check_plan(record, execute(session, "EXPLAIN " + record.sql));
  return Mismatch{{"statement, query or plan"}, {record.words_from(0)}};
}

}  // namespace

bool run_project_file(const std::string& path, const TestSystem& system) {
  const std::vector<Record> all = read_records(path);
  std::span<const Record> records = all;
  Settings settings = system.settings.resolve();
  std::optional<uint32_t> amp_count = system.amp_count;
  for (; !records.empty(); records = records.subspan(1)) {
    const Record& record = records.front();
    if (record.word(0) == "set") {
      settings.set(record.word(1), record.words_from(2));
    } else if (record.word(0) == "amps") {
      amp_count = std::stoul(record.word(1));
    } else {
      break;
    }
  }
  if (amp_count != system.amp_count &&
      static_cast<int>(*amp_count) < system.dispatcher.rank_count()) {
    std::cout << fmt::format("{}: skipped, since it has fewer AMPs than there are ranks\n", path);
    return true;
  }

  pe::Session session(system.dispatcher, {.amp_count = amp_count}, settings);
  size_t failures = 0;
  const bool collects = system.collects_statistics && tests_only_answers(records, settings);
  Tables collected;
  for (const Record& record : records) {
    if (collects && record.word(0) == "plan") continue;
    if (collects && record.word(0) == "query") collect_statistics(session, collected);
    if (const std::optional<Mismatch> mismatch = check(record, session)) {
      print_mismatch(fmt::format("{}:{}", path, record.line), record.sql, mismatch->expected,
                     mismatch->actual);
      ++failures;
    }
  }
  std::cout << fmt::format("{}: {} of {} records passed\n", path, records.size() - failures,
                           records.size())
            << std::flush;
  return failures == 0 && !records.empty();
}

}  // namespace ampsim::tests
