#pragma once

#include <memory>

#include "expr/expression.hpp"
#include "plans/operations.hpp"
#include "plans/sources.hpp"

namespace ampsim::pe {
struct SystemTable;
struct Table;
}  // namespace ampsim::pe

// What a statement computes, before any choice of method or movement. The binder makes these trees
// and the optimizer turns them into steps. Expressions refer to columns by id; each id is defined
// once in a request, and only by a node below the one that uses it.
namespace ampsim::pe::logical {

using ColumnId = uint32_t;

struct Column {
  ColumnId id = 0;
  Type type;
  std::string name;  // For EXPLAIN.

  expr::Expression reference() const;
};

class ColumnMaker {
 public:
  Column make(const Type& type, std::string name) { return {next_++, type, std::move(name)}; }

 private:
  ColumnId next_ = 0;
};

struct Definition {
  Column column;
  expr::Expression value;
};

// One RANGE_N, CASE_N or other integer expression of a PARTITION BY.
struct PartitionLevel {
  expr::Expression number;  // From 1; NULL for a row that fits no partition.
  int64_t count = 0;
};

struct TableScan {
  std::shared_ptr<const Table> table;
  std::string alias;  // Empty if the query gives none.
  std::vector<Column> columns;
  std::vector<uint32_t> positions;  // Of each column in the table, or plans::kRowIdColumn.
  std::vector<PartitionLevel> partition_levels;  // Over `columns`, outermost first.
  // For each of the table's statistics that has expressions, those, over `columns`.
  std::vector<std::vector<expr::Expression>> statistics_subjects;
};

// Rows that come from no table. A ValuesScan is read on one AMP, any other source on all.
struct Generate {
  plans::Source source;
  std::vector<Column> columns;
  double rows = 1;                                  // Expected.
  std::shared_ptr<const SystemTable> system_table;  // If set, the planner has it fill `source`.
};

struct Query;

// Reads a query that is computed once however many nodes read it: a WITH query used twice, say.
struct SharedScan {
  std::shared_ptr<const Query> query;
  std::vector<Column> columns;  // New ids for the query's columns, in order.
};

struct Filter {
  expr::Expression condition;
};

// Adds columns to those of its input. The definitions do not see each other.
struct Compute {
  std::vector<Definition> definitions;
};

// Left, Semi, Anti, Mark and Single keep or drop each row of the first input by its matches in the
// second. Mark adds a condition column, never NULL; Single is Left, but a second match is an error.
enum class JoinKind : uint8_t { Inner, Left, Full, Semi, Anti, Mark, Single };

struct Join {
  JoinKind kind = JoinKind::Inner;
  expr::Expression condition;
  Column mark;
};

struct AggregateDefinition {
  Column column;  // Of the call's result type.
  plans::AggregateCall call;
};

// Gives only its keys and aggregates. DISTINCT, in any form, is an Aggregate too.
struct Aggregate {
  std::vector<Definition> keys;
  std::vector<AggregateDefinition> aggregates;
};

struct WindowDefinition {
  Column column;
  plans::WindowCall call;
};

// Adds columns to those of its input.
struct Window {
  std::vector<expr::Expression> partition;
  std::vector<plans::SortKey> order;
  std::vector<WindowDefinition> calls;
};

// Keeps the first rows by `order`, or any rows without one.
struct Top {
  uint64_t rows = 0;
  std::vector<plans::SortKey> order;
};

struct UnionAll {
  std::vector<Column> columns;
  // For each input, the value of each column, already of the column's type.
  std::vector<std::vector<expr::Expression>> values;
  // The second input then reads the previous round's rows through a PreviousRound node, and is
  // repeated until it gives none.
  bool recursive = false;
};

// Belongs to the nearest recursive UnionAll above it.
struct PreviousRound {
  std::vector<Column> columns;
};

struct Node {
  std::variant<TableScan, Generate, SharedScan, PreviousRound, Filter, Compute, Join, Aggregate,
               Window, Top, UnionAll>
      operation;
  std::vector<Node> inputs;
};

struct Query {
  Node root;
  std::vector<expr::Expression> columns;  // Over the root's columns.
};

// Unlike a braced list of inputs, these move their subtrees.
Node make_node(decltype(Node::operation) operation, Node input);
Node make_node(decltype(Node::operation) operation, Node first, Node second);

std::vector<Column> output_columns(const Node& node);

// Every expression that the node itself holds.
std::vector<expr::Expression*> expressions_of(Node& node);
std::vector<const expr::Expression*> expressions_of(const Node& node);

}  // namespace ampsim::pe::logical
