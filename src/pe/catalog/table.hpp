#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pe/catalog/statistics.hpp"
#include "plans/segment.hpp"

namespace ampsim::pe {

struct TableColumn {
  std::string name;
  Type type;
  bool nullable = true;
  std::string format;
  std::optional<std::string> title;
};

// Immutable once the catalog holds it: a change makes a new Table, so a snapshot is a copy of
// pointers.
struct Table {
  std::string database;
  std::string name;
  std::vector<TableColumn> columns;
  bool multiset = false;
  std::vector<uint32_t> primary_index;  // Column positions; empty for NoPI.
  bool unique_primary_index = false;

  std::vector<plans::Segment> segments;
  std::vector<ColumnStatistics> statistics;
};

}  // namespace ampsim::pe
