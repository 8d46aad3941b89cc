#pragma once

#include <variant>

#include "pe/parser/change_syntax.hpp"
#include "pe/parser/statements/table_syntax.hpp"

// Requests and their statements, as they were written.
namespace ampsim::pe::syntax {

enum class ObjectKind : uint8_t { Any, Table, View, JoinIndex, Macro, Database, Column };

struct CreateView {
  ObjectName name;
  bool replace = false;
  std::vector<std::string> column_names;
  std::string query;
  std::string text;
};

struct CreateJoinIndex {
  ObjectName name;
  std::string query;
  TableLayout layout;
  std::string text;
};

// Of a macro, or of a request's USING clause.
struct ParameterDefinition {
  std::string name;
  TypeDescription description;
  bool nullable = true;
  std::optional<Expression> default_value;
};

struct Statement;

struct CreateMacro {
  ObjectName name;
  bool replace = false;
  std::vector<ParameterDefinition> parameters;
  std::vector<Statement> statements;
  std::string text;
};

struct MacroArgument {
  std::string name;  // Empty if it is given by position.
  std::optional<Expression> value;
};

struct ExecuteMacro {
  ObjectName name;
  std::vector<MacroArgument> arguments;
};

// CREATE or MODIFY, of a database or a user. A password is dropped as it is read.
struct DefineDatabase {
  std::string name;
  bool is_new = false;
  bool is_user = false;
  std::string owner;
  std::optional<Expression> perm;
  std::optional<Expression> spool;
  std::optional<Expression> temporary;
  std::optional<std::string> default_database;
};

// Drops every object in it.
struct DeleteDatabase {
  std::string name;
};

struct Drop {
  ObjectKind kind = ObjectKind::Table;
  ObjectName name;
  bool if_exists = false;
  bool rows_only = false;  // DROP TEMPORARY TABLE
};

struct Rename {
  ObjectKind kind = ObjectKind::Table;
  ObjectName from;
  ObjectName to;
};

struct Comment {
  ObjectKind kind = ObjectKind::Any;
  ObjectName name;
  std::string column;
  std::optional<std::string> text;  // Absent to ask for it.
};

struct Show {
  ObjectKind kind = ObjectKind::Table;
  ObjectName name;
  std::optional<Query> query;  // Instead of a name: every object that it reads.
};

struct ShowStatistics {
  ObjectName table;
  bool with_values = false;
};

struct Help {
  enum class Topic : uint8_t {
    Columns,
    Indexes,
    Statistics,
    Macro,
    Database,
    VolatileTables,
    Session,
  };

  Topic topic = Topic::Columns;
  ObjectName name;
  std::vector<std::string> columns;  // Empty for all.
};

// Changes what is present. With nothing present it is a statement that has no effect here.
struct SetSession {
  std::optional<std::string> default_database;
  std::optional<bool> ansi_dates;
  std::optional<int> time_zone_minutes;
};

struct SetQueryBand {
  std::string pairs;  // "a=1;b=2;"
  bool update = false;
  bool for_transaction = false;
};

struct QueryLogging {
  enum class Action : uint8_t { Begin, End, Flush, Show };

  Action action = Action::Flush;
  std::vector<std::string> users;  // Empty for all.
  std::optional<uint64_t> text_length;
};

struct TransactionControl {
  enum class Action : uint8_t { Begin, End, Commit, RollBack };

  Action action = Action::Begin;
  // A rollback's. With a condition it happens only if some row meets it.
  std::string message;
  std::vector<TableReference> from;
  std::optional<Expression> condition;
};

enum class Explain : uint8_t { No, Plan, Analyze };

struct Statement {
  using Body = std::variant<SetSession, SetQueryBand, QueryLogging, TransactionControl, Query,
                            ChangeStatement, CreateTable, AlterTable, CreateIndex, DropIndex,
                            CollectStatistics, DropStatistics, CreateView, CreateJoinIndex,
                            CreateMacro, ExecuteMacro, DefineDatabase, DeleteDatabase, Drop, Rename,
                            Comment, Show, ShowStatistics, Help>;

  Body body;
  Explain explain = Explain::No;
  std::vector<std::string> warnings;
  size_t text_end = 0;  // In a request: the offset just past its semicolon.
  Span span;            // Of the body.
};

struct Request {
  std::vector<ParameterDefinition> parameters;
  std::vector<Statement> statements;
};

}  // namespace ampsim::pe::syntax
