#include "query_generator.hpp"

#include <fmt/core.h>

#include "dialects.hpp"

namespace ampsim::tests {
namespace {

using fmt::format;

const std::vector<std::string> kComparisons{"=", "<>", "<", "<=", ">", ">="};
const std::vector<std::string> kTexts{"'ash'", "'birch'", "'beech'", "'oak'", "'b'", "''"};

}  // namespace

QueryGenerator::Statement QueryGenerator::next() {
  switch (below(20)) {
    case 0: return {Kind::Change, change()};
    case 1:
    case 2: return {Kind::TeradataQuery, teradata_query()};
    case 3: return {Kind::OrderedQuery, top_select(2)};
    case 4:
    case 5: return {Kind::OrderedQuery, query(2) + total_order()};
    default: return {Kind::Query, query(2)};
  }
}

// None touches k, which may be unique, and none reads its own table, which SQLite would see change.
std::string QueryGenerator::change() {
  const Scope target{any_of(tables_)};
  if (one_in(4)) {
    return format("DELETE FROM {} WHERE {} AND {}", target[0], comparison(target),
                  comparison(target));
  }
  return format("UPDATE {} SET {} WHERE {}", target[0],
                any_of({"a = " + number(target), "b = " + number(target), "a = b, b = a",
                        "s = " + any_of(kTexts)}),
                condition(target, 0));
}

std::string QueryGenerator::teradata_query() {
  const std::string rows = format("({}) AS x", query(1));
  const std::string other = format("({}) AS y", query(0));
  const std::string sql = any_of({
      format("SELECT * FROM {} {} ALL SELECT * FROM {}", rows, any_of({"EXCEPT", "INTERSECT"}),
             other),
      format("SELECT a, s, SUM(k), COUNT(DISTINCT b) FROM {} GROUP BY {} (a, s)", rows,
             any_of({"ROLLUP", "CUBE"})),
      format("SELECT * FROM {} QUALIFY RANK() OVER (PARTITION BY {} ORDER BY b DESC) <= 2", rows,
             any_of({"k", "a", "s"})),
      format("SELECT * FROM {} WHERE x.b {} {} (SELECT y.k FROM {} WHERE y.a = x.a)", rows,
             any_of(kComparisons), any_of({"ALL", "ANY"}), other),
      format("SELECT * FROM {} WHERE (x.k, x.a) NOT IN (SELECT y.k, y.a FROM {})", rows, other),
      format("SELECT a, MEDIAN(k), SUM(b * 1.25), MIN(DATE '2024-02-28' + a MOD 99) FROM {} GROUP "
             "BY 1",
             rows),
      format("SELECT TOP 5 WITH TIES * FROM {} ORDER BY a DESC", rows),
  });
  return either(sql, format("SELECT * FROM {}; SELECT * FROM {}", rows, other));
}

std::string QueryGenerator::top_select(int depth) {
  const size_t count = one_in(4) ? 3000 : 1 + below(12);
  return format("SELECT {} k, a, b, s FROM ({}) AS x{} {}", either(format("TOP {}", count), ""),
                query(depth), total_order(), either("", format("LIMIT {}", count)));
}

// Rows that tie in it are alike.
std::string QueryGenerator::total_order() {
  const size_t first = below(4);
  std::string sql = " ORDER BY";
  for (size_t key = 0; key < 4; ++key) {
    sql += format("{} {}{}", key == 0 ? "" : ",", 1 + (first + key) % 4,
                  any_of({"", "", " DESC", " NULLS LAST", " DESC NULLS FIRST"}));
  }
  return sql;
}

std::string QueryGenerator::query(int depth) {
  switch (below(7)) {
    case 0:
    case 1: return grouped_select(depth);
    case 2: return window_select(depth);
    case 3:
      return format("{} {} {}", plain_select(depth - 1),
                    any_of({"UNION", "UNION ALL", "INTERSECT", "EXCEPT"}), plain_select(depth - 1));
    default: return plain_select(depth);
  }
}

std::string QueryGenerator::plain_select(int depth) {
  Scope scope;
  const std::string clauses = from_and_where(scope, depth);
  return format("SELECT {}{} AS k, {} AS a, {} AS b, {} AS s {}", one_in(4) ? "DISTINCT " : "",
                number(scope), number(scope),
                depth > 0 && one_in(10) ? subquery_value(scope) : number(scope), text_column(scope),
                clauses);
}

std::string QueryGenerator::grouped_select(int depth) {
  Scope scope;
  const std::string clauses = from_and_where(scope, depth);
  const bool by_number = !one_in(4);
  const bool by_text = one_in(3);
  std::string sql = format("SELECT {} AS k, {} AS a, {} AS b, {}({}) AS s {}",
                           by_number ? number(scope) : aggregate(scope), aggregate(scope),
                           aggregate(scope), by_text ? "" : "MAX", text_column(scope), clauses);
  if (by_number || by_text)
    sql += " GROUP BY " + std::string(!by_text ? "1" : by_number ? "1, 4" : "4");
  if (one_in(4))
    sql += format(" HAVING {} {} {}", aggregate(scope), any_of(kComparisons), below(5));
  return sql;
}

// The order covers every column, so rows that tie are interchangeable.
std::string QueryGenerator::window_select(int depth) {
  Scope scope;
  const std::string from = source(scope, depth);
  const std::string partition = one_in(4) ? "" : "PARTITION BY " + number_column(scope);
  const std::string order =
      format("ORDER BY {0}.a{1}, {0}.s, {0}.b, {0}.k", scope[0], one_in(2) ? " DESC" : "");
  const std::string total = format("{}({})", any_of({"SUM", "MIN", "MAX", "COUNT"}), number(scope));
  const std::string frame = any_of({"UNBOUNDED PRECEDING", "BETWEEN 2 PRECEDING AND 1 FOLLOWING",
                                    "BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING"});
  const std::string window = any_of({
      format("{} OVER ({})", total, partition),
      format("{} OVER ({} {} ROWS {})", total, partition, order, frame),
      format("{} OVER ({} {})", any_of({"ROW_NUMBER()", format("LAG({}.b)", scope[0])}), partition,
             order),
      format("{}() OVER ({} ORDER BY {})", any_of({"RANK", "DENSE_RANK"}), partition,
             number_column(scope)),
  });
  return format("SELECT {0}.k AS k, {0}.a AS a, {1} AS b, {0}.s AS s FROM {2}", scope[0], window,
                from);
}

std::string QueryGenerator::from_and_where(Scope& scope, int depth) {
  std::string sql = "FROM " + source(scope, depth);
  for (size_t joins = below(depth > 0 ? 3 : 2); joins > 0; --joins) {
    sql += format(" {} JOIN {}", any_of({"INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL"}),
                  source(scope, depth));
    sql += " ON " + join_condition(scope);
  }
  return one_in(3) ? sql : sql + " WHERE " + condition(scope, depth);
}

std::string QueryGenerator::source(Scope& scope, int depth) {
  const std::string table =
      depth <= 0 || !one_in(4) ? any_of(tables_) : format("({})", query(depth - 1));
  scope.push_back(format("r{}", ++alias_count_));
  return format("{} AS {}", table, scope.back());
}

// Between the last table of the scope and an earlier one.
std::string QueryGenerator::join_condition(const Scope& scope) {
  const Scope earlier(scope.begin(), scope.end() - 1);
  const Scope last{scope.back()};
  if (one_in(5)) return format("{0}.k = {1}.k AND {0}.a = {1}.a", any_of(earlier), last[0]);
  std::string sql = one_in(6)
                        ? format("{} = {}", text_column(earlier), text_column(last))
                        : format("{} {} {}", one_in(6) ? number(earlier) : number_column(earlier),
                                 one_in(10) ? "<" : "=", number_column(last));
  if (one_in(3)) sql += " AND " + (one_in(2) ? join_condition(scope) : condition(scope, 0));
  return sql;
}

std::string QueryGenerator::condition(const Scope& scope, int depth) {
  switch (below(8)) {
    case 0: return format("({} AND {})", condition(scope, depth), condition(scope, depth - 1));
    case 1: return format("({} OR {})", condition(scope, depth), comparison(scope));
    case 2: return format("NOT ({})", condition(scope, depth));
    case 3:
    case 4: return depth > 0 ? subquery_condition(scope, depth - 1) : comparison(scope);
    default: return comparison(scope);
  }
}

std::string QueryGenerator::comparison(const Scope& scope) {
  const std::string column = number_column(scope);
  const std::string negation = one_in(2) ? "NOT " : "";
  switch (below(7)) {
    case 0: return format("{} IS {}NULL", column, negation);
    case 1: return format("{} {}IN ({}, {}, 3)", column, negation, below(5), below(20));
    case 2: return format("{} {}BETWEEN {} AND {}", column, negation, below(4), below(15));
    case 3:
      return format("{} {}LIKE {}", text_column(scope), negation,
                    any_of({"'b%'", "'%h'", "'_a%'"}));
    case 4: return format("{} {} {}", text_column(scope), any_of(kComparisons), any_of(kTexts));
    case 5: return format("{} {} {}", column, any_of(kComparisons), number_column(scope));
    default: return format("{} {} {}", column, any_of(kComparisons), below(8));
  }
}

std::string QueryGenerator::subquery_condition(const Scope& scope, int depth) {
  Scope inner;
  const std::string clauses = subquery_clauses(scope, inner, depth);
  const std::string negation = one_in(2) ? "NOT " : "";
  switch (below(3)) {
    case 0: return format("{}EXISTS (SELECT 1 {})", negation, clauses);
    case 1:
      return format("{} {}IN (SELECT {} {})", number(scope), negation, number(inner), clauses);
    default:
      return format("{} {} (SELECT {} {})", number(scope), any_of(kComparisons), aggregate(inner),
                    clauses);
  }
}

std::string QueryGenerator::subquery_value(const Scope& scope) {
  Scope inner;
  const std::string clauses = subquery_clauses(scope, inner, 0);
  return format("(SELECT {} {})", aggregate(inner), clauses);
}

std::string QueryGenerator::subquery_clauses(const Scope& scope, Scope& inner, int depth) {
  const std::string from = source(inner, depth);
  Scope both = scope;
  both.push_back(inner[0]);
  return format("FROM {} WHERE {}", from,
                one_in(3) ? condition(inner, depth) : join_condition(both));
}

std::string QueryGenerator::number(const Scope& scope) {
  std::string column = number_column(scope);
  switch (below(10)) {
    case 0: return format("{} {} {}", column, any_of({"+", "-"}), number_column(scope));
    case 1: return format("{} {} {}", column, any_of({"+", "*", "/"}), 1 + below(3));
    case 2: return format("COALESCE({}, {})", column, below(4));
    case 3:
      return format("CASE WHEN {} THEN {} ELSE {} END", comparison(scope), column,
                    any_of({"0", "NULL"}));
    default: return column;
  }
}

std::string QueryGenerator::number_column(const Scope& scope) {
  return any_of(scope) + any_of({".k", ".k", ".a", ".b"});
}

std::string QueryGenerator::text_column(const Scope& scope) {
  return any_of(scope) + ".s";
}

std::string QueryGenerator::aggregate(const Scope& scope) {
  if (one_in(5)) return "COUNT(*)";
  return format("{}({}{})", any_of({"SUM", "COUNT", "MIN", "MAX"}), one_in(5) ? "DISTINCT " : "",
                number(scope));
}

}  // namespace ampsim::tests
