#pragma once

#include <memory>
#include <variant>

#include "expr/expression.hpp"
#include "pe/parser/syntax.hpp"

namespace ampsim::pe {
struct SystemTable;
struct Table;
}  // namespace ampsim::pe

namespace ampsim::pe::binder {

struct ViewDefinition {
  std::string database;
  std::string name;
  std::string query;                      // The text that parser::parse_query read.
  std::vector<std::string> column_names;  // Empty to take the query's.
  std::string default_database;           // For the unqualified names in the query.
};

using SchemaObject =
    std::variant<std::shared_ptr<const Table>, ViewDefinition, std::shared_ptr<const SystemTable>>;

// The tables and views that a statement can name.
class Schema {
 public:
  virtual ~Schema() = default;

  // Fails with NoSuchObject or NoSuchDatabase, suggesting the nearest name.
  virtual SchemaObject find(const syntax::ObjectName& name,
                            const std::string& default_database) const = 0;
};

struct Parameter {
  std::string name;        // Without the colon.
  expr::Expression value;  // A constant.
};

// All that the meaning of a statement depends on besides its text.
struct Context {
  const Schema* schema = nullptr;
  std::string default_database;
  std::string user;
  std::string query_band;
  bool ansi_mode = false;
  bool ansi_dates = false;  // DATEFORM = ANSIDATE: a date becomes text as YYYY-MM-DD.
  expr::Rounding rounding = expr::Rounding::HalfToEven;
  uint32_t amp_count = 1;
  int64_t session_number = 1;
  int64_t statement_time = 0;  // Microseconds since 1970, UTC.
  std::vector<Parameter> parameters;
};

}  // namespace ampsim::pe::binder
