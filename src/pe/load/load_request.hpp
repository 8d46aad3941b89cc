#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/statement_result.hpp"
#include "plans/file_scan.hpp"

namespace ampsim::pe {

// One field of a FastLoad script's DEFINE.
struct DefinedField {
  std::string name;
  std::optional<std::string> null_text;

  bool operator==(const DefinedField&) const = default;
};

// One value of a FastLoad script's INSERT.
struct InsertedField {
  std::string field;
  std::string format;  // Empty for the column's own.

  bool operator==(const InsertedField&) const = default;
};

// What only a FastLoad script can say. The defaults are those of `load --fastload`.
struct FastLoadOptions {
  // Empty for the target's name with _ET or _UV added.
  std::string conversion_errors;
  std::string uniqueness_errors;
  uint64_t error_limit = UINT64_MAX;

  // Without fields, a record holds the table's columns. Without columns, the values fill them all.
  std::vector<DefinedField> fields;
  std::vector<std::string> columns;
  std::vector<InsertedField> values;

  bool operator==(const FastLoadOptions&) const = default;
};

// Lets a plain load leave out bad records.
struct Tolerance {
  uint64_t most_errors = 0;
  // Gets them, with their places and reasons, before the load commits. Gives where it put them.
  std::function<std::string(const ResultSet&)> keep_rejects;
};

// Tables are named as in SQL: sales, or shop."Order Lines".
struct LoadRequest {
  std::string table;
  std::vector<std::string> files;
  plans::TextLayout layout;
  std::string encoding;  // As iconv names it; empty for UTF-8.
  Tolerance tolerance;
  bool fastload = false;
  FastLoadOptions fastload_options;
};

}  // namespace ampsim::pe
