#pragma once

#include <span>

#include "core/statement_result.hpp"
#include "pe/catalog/catalog.hpp"
#include "pe/parser/statements/statement_syntax.hpp"
#include "pe/statements/logon.hpp"

namespace ampsim::pe {

// As DBQL names them.
struct StatementKind {
  std::string_view type;
  std::string_view group;
};

// What the log keeps of a statement, besides its result and its steps.
struct LogEntry {
  StatementKind kind;
  std::string text;
  Logon logon;
  uint32_t amp_count = 0;
  int64_t start_time = 0;     // Microseconds since 1970.
  double parser_seconds = 0;  // Its wall time outside the steps and the commit.
  std::vector<CatalogObject> objects;
};

inline constexpr StatementKind kUnparsed{"Unrecognized", "Other"};
inline constexpr StatementKind kLoad{"Load", "DML Insert"};
inline constexpr StatementKind kExplain{"Explain", "Other"};

StatementKind kind_of(const syntax::Statement::Body& statement);

// Valid UTF-8, without the blanks around it, and without anything that may be a password.
std::string loggable_text(std::string_view text, const StatementKind& kind);

}  // namespace ampsim::pe
