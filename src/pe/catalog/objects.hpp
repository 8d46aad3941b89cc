#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What the catalog holds besides tables.
namespace ampsim::pe {

struct View {
  std::string database;
  std::string name;
  std::vector<std::string> column_names;  // Empty if the query's own names are used.
  std::string query;                      // SQL text.
  std::string default_database;           // For the unqualified names in the query.
  std::string text;                       // The whole CREATE statement.
  std::string comment;
  std::map<std::string, std::string> column_comments;  // By the column's name in capitals.
  int64_t created_at = 0;                              // Microseconds since 1970, here and below.
};

struct Macro {
  std::string database;
  std::string name;
  std::string default_database;  // For the unqualified names in its statements.
  std::string text;              // The whole CREATE statement.
  std::string comment;
  int64_t created_at = 0;
};

// A database or a user. Limits are counted bytes for the whole system; absent means none.
struct Database {
  std::string name;
  std::string owner;
  bool is_user = false;
  std::optional<uint64_t> perm_limit;
  std::optional<uint64_t> spool_limit;
  std::optional<uint64_t> temporary_limit;
  std::string default_database;  // A user's, if not its own.
  std::string comment;
  int64_t created_at = 0;
};

}  // namespace ampsim::pe
