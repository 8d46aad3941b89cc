#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "pe/parser/lexer.hpp"

namespace ampsim::pe::parser {
namespace {

// Teradata reserves about 500 words. These are the ones that the grammar must tell from a name;
// accepting the rest as names breaks no script.
constexpr auto kReserved = std::to_array<std::string_view>(
    {"ALL",    "AND",      "ANY",        "AS",      "ASC",     "BETWEEN", "BY",        "CASE",
     "CAST",   "CHECK",    "CONSTRAINT", "CREATE",  "CROSS",   "DEFAULT", "DEL",       "DELETE",
     "DESC",   "DISTINCT", "DROP",       "ELSE",    "END",     "EQ",      "ESCAPE",    "EXCEPT",
     "EXISTS", "EXPAND",   "FOR",        "FOREIGN", "FROM",    "FULL",    "GE",        "GROUP",
     "GT",     "HAVING",   "IN",         "INNER",   "INS",     "INSERT",  "INTERSECT", "INTO",
     "IS",     "JOIN",     "LE",         "LEFT",    "LIKE",    "LOCKING", "LT",        "MINUS",
     "MOD",    "NATURAL",  "NE",         "NOT",     "NULL",    "ON",      "OR",        "ORDER",
     "OUTER",  "OVER",     "OVERLAPS",   "PRIMARY", "QUALIFY", "RIGHT",   "SAMPLE",    "SEL",
     "SELECT", "SET",      "SOME",       "TABLE",   "THEN",    "TO",      "TOP",       "UNION",
     "UNIQUE", "UPD",      "UPDATE",     "USING",   "VALUES",  "WHEN",    "WHERE",     "WITH"});
static_assert(std::is_sorted(kReserved.begin(), kReserved.end()));

}  // namespace

bool is_reserved(std::string_view word) {
  return std::binary_search(kReserved.begin(), kReserved.end(), to_upper(word));
}

}  // namespace ampsim::pe::parser
