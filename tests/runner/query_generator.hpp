#pragma once

#include "dice.hpp"

namespace ampsim::tests {

// Random statements on the tables of a Schema. Every query has the same four columns as they do, so
// that any can stand inside another.
class QueryGenerator {
 public:
  enum class Kind : uint8_t {
    Query,
    OrderedQuery,
    // SQLite lacks the feature. Its spelling only reads the same rows, to tell if they are too
    // many.
    TeradataQuery,
    Change,
  };

  struct Statement {
    Kind kind;
    std::string sql;  // See dialects.hpp.
  };

  QueryGenerator(Dice dice, std::vector<std::string> tables)
      : dice_(dice), tables_(std::move(tables)) {}

  Statement next();

 private:
  using Scope = std::vector<std::string>;  // The aliases that an expression may name.

  std::string change();
  std::string teradata_query();
  std::string top_select(int depth);
  std::string total_order();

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
  std::string subquery_value(const Scope& scope);
  std::string subquery_clauses(const Scope& scope, Scope& inner, int depth);
  std::string number(const Scope& scope);
  std::string number_column(const Scope& scope);
  std::string text_column(const Scope& scope);
  std::string aggregate(const Scope& scope);

  size_t below(size_t limit) { return dice_.below(limit); }
  bool one_in(size_t times) { return dice_.one_in(times); }
  std::string any_of(const std::vector<std::string>& choices) { return dice_.any_of(choices); }

  Dice dice_;
  std::vector<std::string> tables_;
  int alias_count_ = 0;
};

}  // namespace ampsim::tests
