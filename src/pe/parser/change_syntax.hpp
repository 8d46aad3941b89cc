#pragma once

#include <variant>

#include "pe/parser/syntax.hpp"

// The statements that change rows, as they were written.
namespace ampsim::pe::syntax {

// What the rest of a statement calls a named table.
inline ObjectName exposed_name(const TableReference& table) {
  return table.alias.empty() ? table.name : ObjectName{"", table.alias};
}

struct Assignment {
  std::string column;
  Expression value;
};

// One row to insert.
struct InsertValues {
  std::vector<std::string> columns;  // Empty for all.
  std::vector<Expression> values;    // Empty for DEFAULT VALUES.
};

struct ErrorLogging {
  uint64_t limit = 0;  // The error that makes this many fails the statement.
  bool logs_unique_indexes = true;
};

struct InsertRow {
  ObjectName table;
  InsertValues row;
};

struct InsertSelect {
  ObjectName table;
  std::vector<std::string> columns;  // Empty for all.
  Query query;
  std::vector<Expression> hash_by;  // Over the table's columns.
  std::optional<ErrorLogging> logging;
};

// The rows that an UPDATE or a DELETE works on.
struct RowChoice {
  ObjectName target;  // A table, or an alias in `from`.
  std::vector<TableReference> from;
  std::optional<Expression> where;
};

struct Update {
  RowChoice rows;
  std::vector<Assignment> assignments;
  std::optional<InsertRow> else_insert;
};

struct Delete {
  RowChoice rows;
};

struct Merge {
  TableReference target;
  TableReference source;
  bool source_is_one_row = false;  // USING VALUES
  Expression condition;
  std::vector<Assignment> assignments;  // Empty without WHEN MATCHED THEN UPDATE.
  bool deletes_matched = false;
  std::optional<InsertValues> insert;
  std::optional<ErrorLogging> logging;
};

struct CreateErrorTable {
  std::optional<ObjectName> name;
  ObjectName table;
};

struct DropErrorTable {
  ObjectName table;
};

struct ChangeStatement {
  std::variant<InsertRow, InsertSelect, Update, Delete, Merge, CreateErrorTable, DropErrorTable>
      form;
};

}  // namespace ampsim::pe::syntax
