#include "pe/catalog/catalog_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "pe/catalog/encoding.hpp"

namespace ampsim::pe {
namespace {

constexpr std::string_view kReplaceSegment =
    "REPLACE INTO segments VALUES (?,?,?,?,?, ?,?, ?,?,?,?, ?,?,?,?, ?, ?,?,?,?, ?,?)";

struct StoredName {
  std::string database;
  std::string object;
};

// The part of an object that outlives the logon.
CatalogObject lasting_part(const CatalogObject& object) {
  const TablePointer table = object_as<Table>(object);
  if (!table || table->kind == TableKind::Permanent) return object;
  return table->kind == TableKind::Volatile ? CatalogObject() : empty_table(*table);
}

bool have_same_definition(const CatalogChange& change) {
  const TablePointer before = object_as<Table>(change.before);
  const TablePointer after = object_as<Table>(change.after);
  return before && after && static_cast<const TableDefinition&>(*before) == *after;
}

std::span<const plans::Segment> index_segments(const Table& table, uint32_t number) {
  for (const IndexRows& rows : table.index_rows) {
    if (rows.number == number) return rows.segments;
  }
  return {};
}

// Takes one AMP's segments off the front of a list.
std::span<const plans::Segment> take_amp(std::span<const plans::Segment>& segments, uint32_t amp) {
  size_t count = 0;
  while (count < segments.size() && segments[count].amp == amp) ++count;
  const auto taken = segments.first(count);
  segments = segments.subspan(count);
  return taken;
}

plans::StoredFile read_file(SqliteRow row, int first_column) {
  return {row.integer(first_column), row.integer(first_column + 1), row.integer(first_column + 2),
          row.integer(first_column + 3)};
}

void add_file(const plans::StoredFile& file, Sqlite::Row& row) {
  row.insert(row.end(), {file.id, file.bytes, file.directory_offset, file.directory_checksum});
}

plans::Segment read_segment(SqliteRow row) {
  constexpr int kColumnsInFirstVersion = 16;
  plans::Segment segment{.amp = static_cast<uint32_t>(row.integer(3)),
                         .file = read_file(row, 7),
                         .deletions = read_file(row, 11),
                         .rows = row.integer(5),
                         .counted_bytes = row.integer(6),
                         .distinct_hashes = row.integer(15)};
  if (row.width() == kColumnsInFirstVersion) return segment;
  segment.replacements = read_file(row, 16);
  segment.hashes = {static_cast<uint32_t>(row.integer(20)), static_cast<uint32_t>(row.integer(21))};
  return segment;
}

// The columns after the key.
void add_segment(const plans::Segment& segment, Sqlite::Row& row) {
  row.insert(row.end(), {segment.rows, segment.counted_bytes});
  add_file(segment.file, row);
  add_file(segment.deletions, row);
  row.emplace_back(segment.distinct_hashes);
  add_file(segment.replacements, row);
  row.insert(row.end(), {segment.hashes.lowest, segment.hashes.highest});
}

void write_segments(Sqlite& file, const StoredName& name, uint32_t index_number,
                    std::span<const plans::Segment> before, std::span<const plans::Segment> after) {
  while (!before.empty() || !after.empty()) {
    const uint32_t amp = std::min(before.empty() ? UINT32_MAX : before[0].amp,
                                  after.empty() ? UINT32_MAX : after[0].amp);
    const auto old_segments = take_amp(before, amp);
    const auto segments = take_amp(after, amp);
    if (segments.size() < old_segments.size()) {
      file.run(
          "DELETE FROM segments WHERE database_name = ? AND name = ? AND index_number = ? AND "
          "amp = ? AND position >= ?",
          {name.database, name.object, index_number, amp, segments.size()});
    }
    for (size_t position = 0; position < segments.size(); ++position) {
      const plans::Segment& segment = segments[position];
      if (position < old_segments.size() && old_segments[position] == segment) continue;
      Sqlite::Row row{name.database, name.object, index_number, amp, position};
      add_segment(segment, row);
      file.run(kReplaceSegment, row);
    }
  }
}

void write_table(Sqlite& file, const StoredName& name, const Table& before, const Table& after) {
  // Statistics change only with a new collection, or when columns move.
  if (before.statistics_requests != after.statistics_requests || before.columns != after.columns) {
    file.run("REPLACE INTO statistics VALUES (?, ?, ?)",
             {name.database, name.object, encode_statistics(after)});
  }
  write_segments(file, name, 0, before.segments, after.segments);
  std::set<uint32_t> numbers;
  for (const IndexRows& rows : before.index_rows) numbers.insert(rows.number);
  for (const IndexRows& rows : after.index_rows) numbers.insert(rows.number);
  for (const uint32_t number : numbers) {
    write_segments(file, name, number, index_segments(before, number),
                   index_segments(after, number));
  }
}

}  // namespace

Catalog read_catalog_rows(Sqlite& file) {
  Catalog catalog;
  std::map<std::pair<std::string, std::string>, Table> tables;
  const auto table_of = [&](SqliteRow row) -> Table& {
    return tables[{std::string(row.text(0)), std::string(row.text(1))}];
  };
  file.for_each_row("SELECT * FROM objects", [&](SqliteRow row) {
    CatalogObject object = decode_definition(row.text(2), row.text(3));
    if (const TablePointer table = object_as<Table>(object)) {
      table_of(row) = *table;
    } else {
      catalog.put(std::move(object));
    }
  });
  file.for_each_row("SELECT * FROM statistics",
                    [&](SqliteRow row) { decode_statistics(row.text(2), table_of(row)); });
  file.for_each_row("SELECT * FROM segments ORDER BY 1, 2, 3, 4, 5", [&](SqliteRow row) {
    table_of(row).segments_of(static_cast<uint32_t>(row.integer(2))).push_back(read_segment(row));
  });
  for (auto& [name, table] : tables) {
    if (table.name.empty()) {
      file.fail_damaged(fmt::format("{}.{} has no definition", name.first, name.second));
    }
    catalog.put(std::make_shared<const Table>(std::move(table)));
  }
  return catalog;
}

std::vector<CatalogChange> lasting_changes(std::span<const CatalogChange> changes) {
  std::vector<CatalogChange> lasting;
  for (const CatalogChange& change : changes) {
    CatalogChange part{lasting_part(change.before), lasting_part(change.after)};
    const bool only_temporary_rows =
        have_same_definition(part) && object_as<Table>(part.after)->kind != TableKind::Permanent;
    if (only_temporary_rows || (!exists(part.before) && !exists(part.after))) continue;
    lasting.push_back(std::move(part));
  }
  return lasting;
}

void write_catalog_rows(Sqlite& file, const CatalogChange& change) {
  const auto name_in_file = [](const CatalogObject& object) {
    return StoredName{std::string(database_of(object)), std::string(name_of(object))};
  };
  const StoredName old_name = name_in_file(change.before);
  const StoredName name = name_in_file(change.after);
  TablePointer before = object_as<Table>(change.before);
  const TablePointer after = object_as<Table>(change.after);
  // Even a change of letter case makes a new name here.
  const bool is_same_table =
      before && after && old_name.database == name.database && old_name.object == name.object;
  if (exists(change.before) && !is_same_table) {
    for (const std::string_view part : {"objects", "statistics", "segments"}) {
      file.run(fmt::format("DELETE FROM {} WHERE database_name = ? AND name = ?", part),
               {old_name.database, old_name.object});
    }
  }
  if (exists(change.after) && !have_same_definition(change)) {
    file.run(
        "REPLACE INTO objects VALUES (?, ?, ?, ?)",
        {name.database, name.object, stored_kind(change.after), encode_definition(change.after)});
  }
  if (!is_same_table) before = std::make_shared<const Table>();
  if (after) write_table(file, name, *before, *after);
}

}  // namespace ampsim::pe
