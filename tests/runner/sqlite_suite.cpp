#include <md5.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <map>

#include "answers.hpp"
#include "suites.hpp"
#include "test_file.hpp"

namespace ampsim::tests {
namespace {

using Values = std::vector<std::string>;

// As SQLite's runner prints a value in a column of type I, R or T.
void render(std::string& value, char type) {
  if (value == "NULL") return;
  const double number = std::strtod(value.c_str(), nullptr);
  if (type == 'R') value = fmt::format("{:.3f}", number);
  if (type == 'I') {
    const bool has_exponent = value.find_first_of("eE") != value.npos;
    value = std::to_string(has_exponent ? static_cast<int64_t>(number)
                                        : std::strtoll(value.c_str(), nullptr, 10));
  }
  std::replace_if(
      value.begin(), value.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '@');
}

Values values_of(const ResultSet& result, const std::string& types, const std::string& order) {
  std::vector<Row> rows = rows_of(result);
  for (Row& row : rows) {
    for (size_t column = 0; column < std::min(row.size(), types.size()); ++column) {
      render(row[column], types[column]);
    }
  }
  if (order == "rowsort") std::sort(rows.begin(), rows.end());
  Values values;
  for (const Row& row : rows) values.insert(values.end(), row.begin(), row.end());
  if (order == "valuesort") std::sort(values.begin(), values.end());
  return values;
}

std::string hash_of(const Values& values) {
  const std::string text = values.empty() ? "" : join(values, "\n") + "\n";
  std::array<char, MD5_DIGEST_STRING_LENGTH> digest{};
  MD5Data(reinterpret_cast<const uint8_t*>(text.data()), text.size(), digest.data());
  return fmt::format("{} values hashing to {}", values.size(), digest.data());
}

// SQLite's tables keep duplicate rows.
std::string with_multiset_tables(const std::string& sql) {
  constexpr std::string_view kCreate = "CREATE TABLE";
  return sql.starts_with(kCreate) ? "CREATE MULTISET TABLE" + sql.substr(kCreate.size()) : sql;
}

class SqliteSuite {
 public:
  SqliteSuite(std::string path, pe::Session& session, bool show_refusals)
      : path_(std::move(path)), session_(session), show_refusals_(show_refusals) {}

  void run_statement(const Record& record) {
    const StatementResult statement = execute(session_, with_multiset_tables(record.sql));
    if (statement.error.has_value() == (record.word(1) == "error")) return;
    ++failed_statements_;
    report(record, {record.word(1)}, {statement.error ? describe(*statement.error) : "ok"});
  }

  void run_query(const Record& record) {
    ++queries_;
    const StatementResult statement = execute(session_, record.sql);
    if (statement.error) {
      ++refusals_[static_cast<int>(statement.error->code())];
      if (show_refusals_) report(record, record.expected, {describe(*statement.error)});
      return;
    }
    const Values values = values_of(statement.result, record.word(1), record.word(2));
    const std::string hash = hash_of(values);
    // Queries with one label have one answer.
    const std::string label = record.word(3);
    const bool fits_label =
        label.empty() || hash_by_label_.emplace(label, hash).first->second == hash;
    if (fits_label && (record.expected == values || record.expected == Values{hash})) {
      ++passed_;
    } else {
      ++wrong_;
      report(record, record.expected, values);
    }
  }

  bool summarise() const {
    const size_t refused = queries_ - passed_ - wrong_;
    std::string codes;
    for (const auto& [code, count] : refusals_) codes += fmt::format(", {} with {}", count, code);
    std::cout << fmt::format(
                     "{}: {} of {} queries passed; {} wrong; {} refused{}; {} statements failed\n",
                     path_, passed_, queries_, wrong_, refused, codes, failed_statements_)
              << std::flush;
    return wrong_ == 0 && failed_statements_ == 0 && refused * 100 <= queries_;
  }

 private:
  void report(const Record& record, const Values& expected, const Values& actual) const {
    print_mismatch(fmt::format("{}:{}", path_, record.line), record.sql, expected, actual);
  }

  std::string path_;
  pe::Session& session_;
  bool show_refusals_;
  std::map<std::string, std::string> hash_by_label_;
  std::map<int, size_t> refusals_;
  size_t queries_ = 0;
  size_t passed_ = 0;
  size_t wrong_ = 0;
  size_t failed_statements_ = 0;
};

}  // namespace

bool run_sqlite_file(const std::string& path, const TestSystem& system, size_t stride,
                     bool show_refusals) {
  pe::Session session(system.dispatcher, {.amp_count = system.amp_count},
                      system.settings.resolve());
  SqliteSuite suite(path, session, show_refusals);
  size_t queries = 0;
  for (const Record& record : read_records(path)) {
    if (record.word(0) == "statement") {
      suite.run_statement(record);
    } else if (queries++ % stride == 0) {
      suite.run_query(record);
    }
  }
  return suite.summarise();
}

}  // namespace ampsim::tests
