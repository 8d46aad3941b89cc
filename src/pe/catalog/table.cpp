#include "pe/catalog/table.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"

namespace ampsim::pe {

std::optional<uint32_t> TableDefinition::find_column(std::string_view column) const {
  for (uint32_t position = 0; position < columns.size(); ++position) {
    if (same_name(columns[position].name, column)) return position;
  }
  return std::nullopt;
}

uint32_t TableDefinition::column_position(std::string_view column) const {
  if (const auto position = find_column(column)) return *position;
  std::vector<std::string> names;
  for (const TableColumn& known : columns) names.push_back(known.name);
  fail(ErrorCode::ColumnNotInTable, "Column {} not found in {}.{}", column, full_name(),
       suggest_nearest(column, names));
}

uint64_t Table::row_count() const {
  uint64_t rows = 0;
  for (const plans::Segment& segment : segments) rows += segment.rows;
  return rows;
}

std::vector<uint32_t> index_columns(const Table& table, const SecondaryIndex& index) {
  std::vector<uint32_t> columns = index.columns;
  for (const uint32_t position : table.primary_index) {
    if (std::count(columns.begin(), columns.end(), position) == 0) columns.push_back(position);
  }
  return columns;
}

std::shared_ptr<const Table> index_table(const Table& table, const SecondaryIndex& index) {
  auto result = std::make_shared<Table>();
  result->database = table.database;
  result->name = table.name;
  result->kind = table.kind;
  result->multiset = true;
  result->unique_primary_index = index.unique;
  result->index_number = index.number;
  for (uint32_t place = 0; place < index.columns.size(); ++place)
    result->primary_index.push_back(place);
  for (const uint32_t position : index_columns(table, index)) {
    result->columns.push_back({table.columns[position].name, table.columns[position].type});
  }
  for (const IndexRows& rows : table.index_rows) {
    if (rows.number == index.number) result->segments = rows.segments;
  }
  return result;
}

std::vector<plans::Segment>& Table::segments_of(uint32_t number) {
  if (number == 0) return segments;
  for (IndexRows& rows : index_rows) {
    if (rows.number == number) return rows.segments;
  }
  index_rows.push_back({number, {}});
  return index_rows.back().segments;
}

std::vector<plans::Segment> Table::all_segments() const {
  std::vector<plans::Segment> all = segments;
  for (const IndexRows& rows : index_rows) {
    all.insert(all.end(), rows.segments.begin(), rows.segments.end());
  }
  return all;
}

std::shared_ptr<Table> empty_table(const TableDefinition& definition) {
  auto table = std::make_shared<Table>();
  static_cast<TableDefinition&>(*table) = definition;
  return table;
}

}  // namespace ampsim::pe
