#pragma once

#include <random>
#include <string>
#include <vector>

namespace ampsim::tests {

// Random tables and queries, in the SQL that means the same to Teradata and to SQLite. Every table
// and every query has the integers k, a and b and the text s, so that any can stand inside another.
class QueryGenerator {
 public:
  struct Table {
    std::string name;
    std::string design;  // Teradata's clauses for indexes and partitions.
    std::vector<std::string> rows;
  };

  static constexpr std::string_view kColumns = "(k INTEGER, a INTEGER, b INTEGER, s VARCHAR(8))";

  explicit QueryGenerator(uint32_t seed);

  const std::vector<Table>& tables() const { return tables_; }
  std::string next_query() { return query(2); }

 private:
  using Scope = std::vector<std::string>;  // The aliases that an expression may name.

  std::string query(int depth);
  std::string plain_select(int depth);
  std::string grouped_select(int depth);
  std::string window_select(int depth);
  std::string from_and_where(Scope& scope, int depth);
  std::string source(Scope& scope, int depth);
  std::string join_condition(const Scope& scope);

  std::string condition(const Scope& scope, int depth);
  std::string comparison(const Scope& scope);
  std::string subquery_condition(const Scope& scope, int depth);
  std::string number(const Scope& scope);
  std::string number_column(const Scope& scope);
  std::string text_column(const Scope& scope);
  std::string aggregate(const Scope& scope);

  std::string row();
  size_t below(size_t limit) { return random_() % limit; }
  bool one_in(size_t times) { return below(times) == 0; }
  std::string any_of(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::mt19937 random_;
  std::vector<Table> tables_;
  int alias_count_ = 0;
};

}  // namespace ampsim::tests
