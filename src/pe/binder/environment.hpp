#pragma once

#include "pe/binder/binder.hpp"
#include "pe/binder/trees/columns.hpp"

namespace ampsim::pe::binder {

class Block;
class CommonTables;

// A value with what a name or a heading needs to know about it.
struct Field {
  Expression value;
  std::string name;
  bool has_name = false;
  std::string format;
  std::optional<std::string> title;
};

// A bound query, view or table.
struct Relation {
  Node root;
  std::vector<Field> fields;
  std::vector<plans::SortKey> order;
  // Set while each row still stands for one row of one table.
  std::optional<Target> target;
  bool has_table = true;  // False for a SELECT without FROM.

  // Moves the root and the values out, and back in.
  Query take_query();
  void set_query(Query query);
  // `owner` names the view or alias in the message if the count is wrong.
  void rename(const std::vector<std::string>& names, std::string_view owner);
};

// What is shared by all the parts of one statement.
struct Statement {
  const Context& context;
  ColumnMaker& ids;
  bool exposes_row_ids = false;
  // Views and aliases can multiply the depth and size that the parser allowed.
  int depth = 0;
  size_t size = 0;
  // Not by address, which a query can inherit from one that was dropped.
  std::map<std::weak_ptr<const Query>, size_t, std::owner_less<>> shared_heights;

  void grow(size_t nodes);
  // Fails if the tree is too tall for the passes that recurse over it.
  size_t checked_height(const Node& node);
};

// Of aggregates, and of window functions, in one SELECT. AVG counts twice.
inline constexpr size_t kMaxCalls = 4096;
// Fails with "A SELECT can have at most <most> <things>." if `count` is more.
void check_select_limit(size_t count, size_t most, std::string_view things);

// The number of nodes in a value. Fails if it is too large or deep for the passes that follow.
size_t checked_size(const Expression& value, int depth = 0);

// One level of the binder's recursion. `weight` is its share of the stack.
class Descent {
 public:
  Descent(Statement& statement, int weight);
  Descent(const Descent&) = delete;
  ~Descent() { statement_.depth -= weight_; }

 private:
  Statement& statement_;
  int weight_;
};

// Where a query stands, which decides what its names can mean.
struct Environment {
  Statement& statement;
  std::string default_database;
  CommonTables* common_tables = nullptr;
  Block* outer = nullptr;
};

Relation bind_relation(const syntax::Query& query, const Environment& environment);

// The select-list position that an ORDER BY or GROUP BY item gives, from 0, if it is a number.
std::optional<size_t> ordinal_of(const syntax::Expression& item, size_t count,
                                 std::string_view clause);
plans::SortKey make_sort_key(Expression value, const syntax::OrderItem& item);

}  // namespace ampsim::pe::binder
