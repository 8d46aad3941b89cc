#include "pe/catalog/catalog_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>

#include "core/error.hpp"
#include "pe/catalog/encoding.hpp"

namespace ampsim::pe {
namespace {

constexpr std::string_view kSchema = R"(
  CREATE TABLE properties (identity TEXT, amp_count INTEGER, next_write_id INTEGER,
    has_amp_folders INTEGER);
  CREATE TABLE objects (database_name TEXT, name TEXT, kind TEXT, definition TEXT,
    PRIMARY KEY (database_name, name));
  CREATE TABLE statistics (database_name TEXT, name TEXT, content TEXT,
    PRIMARY KEY (database_name, name));
  CREATE TABLE segments (database_name TEXT, name TEXT, index_number INTEGER, amp INTEGER,
    position INTEGER, row_count INTEGER, counted_bytes INTEGER,
    file_id INTEGER, file_bytes INTEGER, file_offset INTEGER, file_checksum INTEGER,
    deletions_id INTEGER, deletions_bytes INTEGER, deletions_offset INTEGER,
    deletions_checksum INTEGER, distinct_hashes INTEGER,
    PRIMARY KEY (database_name, name, index_number, amp, position)) WITHOUT ROWID;
)";

// What version 2 adds to version 1's schema, above.
constexpr std::string_view kSecondVersion = R"(
  ALTER TABLE properties ADD map_number INTEGER DEFAULT 0;
  ALTER TABLE properties ADD commit_count INTEGER DEFAULT 0;
  ALTER TABLE segments ADD replacements_id INTEGER DEFAULT 0;
  ALTER TABLE segments ADD replacements_bytes INTEGER DEFAULT 0;
  ALTER TABLE segments ADD replacements_offset INTEGER DEFAULT 0;
  ALTER TABLE segments ADD replacements_checksum INTEGER DEFAULT 0;
  ALTER TABLE segments ADD lowest_hash INTEGER DEFAULT 0;
  ALTER TABLE segments ADD highest_hash INTEGER DEFAULT 4294967295;
  PRAGMA user_version = 2;
)";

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

// For what version 1 lacks. It stays as it is until its first commit.
uint64_t integer_or_zero(SqliteRow row, int column) {
  return column < row.width() ? row.integer(column) : 0;
}

FileLock lock_for(const std::string& folder) {
  const bool is_read_only =
      access(path_in(folder, kCatalogFileName).c_str(), W_OK) != 0 && errno != ENOENT;
  return is_read_only ? FileLock::Shared : FileLock::Exclusive;
}

plans::HashRange read_hash_range(SqliteRow row, int first_column) {
  if (first_column >= row.width()) return {};
  return {static_cast<uint32_t>(row.integer(first_column)),
          static_cast<uint32_t>(row.integer(first_column + 1))};
}

plans::StoredFile read_file(SqliteRow row, int first_column) {
  if (first_column >= row.width()) return {};
  return {row.integer(first_column), row.integer(first_column + 1), row.integer(first_column + 2),
          row.integer(first_column + 3)};
}

}  // namespace

CatalogFile::CatalogFile(const std::string& folder)
    : lock_(folder, lock_for(folder)), sqlite_(path_in(folder, kCatalogFileName)) {
  // The job that we waited for may have been a newer ampsim.
  has_catalog(folder);
  if (!sqlite_.lock()) {
    fail(ErrorCode::Storage, "Another program has the catalog in {} open. Wait for it to end.",
         folder);
  }
  if (sqlite_.integer("PRAGMA user_version") > 1 && !sqlite_.has_checksums()) {
    sqlite_.fail_damaged("it has lost its checksums");
  }
  lock_.introduce_holder();
  // A job may have been killed between its commit and the sync, and the sweep relies on that
  // commit.
  if (const std::string journal = path_in(folder, kJournalFileName); stamp_of(journal)) {
    OpenFile::for_reading(journal).sync();
  }
  // Without spills the first page is written first, which the checksums rely on.
  sqlite_.run_script("PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF");
}

std::optional<DatabaseProperties> CatalogFile::read_properties() {
  std::optional<DatabaseProperties> properties;
  if (sqlite_.integer("PRAGMA application_id") != kCatalogApplicationId) return properties;
  sqlite_.for_each_row("SELECT * FROM properties", [&](SqliteRow row) {
    map_number_ = static_cast<uint32_t>(integer_or_zero(row, 4));
    commit_count_ = integer_or_zero(row, 5);
    properties = {std::string(row.text(0)), static_cast<uint32_t>(row.integer(1)), row.integer(2),
                  row.integer(3) != 0, map_number_};
  });
  if (!properties) sqlite_.fail_damaged("it has lost the database's properties");
  return properties;
}

Catalog CatalogFile::read_catalog() {
  if (!sqlite_.has_checksums()) sqlite_.verify();
  Catalog catalog;
  std::map<std::pair<std::string, std::string>, Table> tables;
  const auto table_of = [&](SqliteRow row) -> Table& {
    return tables[{std::string(row.text(0)), std::string(row.text(1))}];
  };
  sqlite_.for_each_row("SELECT * FROM objects", [&](SqliteRow row) {
    CatalogObject object = decode_definition(row.text(2), row.text(3));
    if (const TablePointer table = object_as<Table>(object)) {
      table_of(row) = *table;
    } else {
      catalog.put(std::move(object));
    }
  });
  sqlite_.for_each_row("SELECT * FROM statistics",
                       [&](SqliteRow row) { decode_statistics(row.text(2), table_of(row)); });
  sqlite_.for_each_row("SELECT * FROM segments ORDER BY 1, 2, 3, 4, 5", [&](SqliteRow row) {
    table_of(row)
        .segments_of(static_cast<uint32_t>(row.integer(2)))
        .push_back({.amp = static_cast<uint32_t>(row.integer(3)),
                    .file = read_file(row, 7),
                    .deletions = read_file(row, 11),
                    .rows = row.integer(5),
                    .counted_bytes = row.integer(6),
                    .distinct_hashes = row.integer(15),
                    .replacements = read_file(row, 16),
                    .hashes = read_hash_range(row, 20)});
  });
  for (auto& [name, table] : tables) {
    if (table.name.empty()) {
      sqlite_.fail_damaged(fmt::format("{}.{} has no definition", name.first, name.second));
    }
    catalog.put(std::make_shared<const Table>(std::move(table)));
  }
  return catalog;
}

void CatalogFile::create(const DatabaseProperties& properties) {
  sqlite_.in_transaction([&] {
    sqlite_.run_script(fmt::format("PRAGMA application_id = {}; {}{}", kCatalogApplicationId,
                                   kSchema, kSecondVersion));
    sqlite_.run("INSERT INTO properties VALUES (?, ?, ?, 0, 0, 0)",
                {properties.identity, properties.amp_count, properties.next_write_id});
  });
}

void CatalogFile::commit(std::span<const CatalogChange> changes,
                         const DatabaseProperties& properties) {
  std::vector<CatalogChange> lasting;
  for (const CatalogChange& change : changes) {
    CatalogChange part{lasting_part(change.before), lasting_part(change.after)};
    const bool only_temporary_rows =
        have_same_definition(part) && object_as<Table>(part.after)->kind != TableKind::Permanent;
    if (only_temporary_rows || (!exists(part.before) && !exists(part.after))) continue;
    lasting.push_back(std::move(part));
  }
  if (lasting.empty() && properties.map_number == map_number_) return;
  if (is_in_doubt_) {
    fail(ErrorCode::Storage,
         "This job can make no more changes, since the outcome of an earlier commit is unknown.");
  }
  upgrade();
  try {
    sqlite_.in_transaction([&] {
      for (const CatalogChange& change : lasting) write_change(change);
      sqlite_.run(
          "UPDATE properties SET amp_count = ?, next_write_id = ?, has_amp_folders = ?, "
          "map_number = ?, commit_count = ?",
          {properties.amp_count, properties.next_write_id, uint64_t{properties.has_amp_folders},
           properties.map_number, commit_count_ + 1});
    });
  } catch (const Error& error) {
    is_in_doubt_ = !has_only_earlier_commits();
    if (!is_in_doubt_) throw;
    fail(error.code(), "The next start will show whether this was committed. {}", error.what());
  }
  map_number_ = properties.map_number;
  ++commit_count_;
}

// The VACUUM makes room for the checksums. Either step leaves a file that we can read.
void CatalogFile::upgrade() {
  if (commit_count_ > 0 || sqlite_.integer("PRAGMA user_version") == kCatalogFormatVersion) return;
  sqlite_.run_script("VACUUM");
  sqlite_.in_transaction([&] { sqlite_.run_script(std::string(kSecondVersion)); });
}

bool CatalogFile::has_only_earlier_commits() {
  try {
    return sqlite_.integer("SELECT commit_count FROM properties") == commit_count_;
  } catch (const Error&) {
    return false;
  }
}

void CatalogFile::write_change(const CatalogChange& change) {
  const auto name_in_file = [](const CatalogObject& object) {
    return Name{std::string(database_of(object)), std::string(name_of(object))};
  };
  const Name old_name = name_in_file(change.before);
  const Name name = name_in_file(change.after);
  TablePointer before = object_as<Table>(change.before);
  const TablePointer after = object_as<Table>(change.after);
  // Even a change of letter case makes a new name here.
  const bool is_same_table =
      before && after && old_name.database == name.database && old_name.object == name.object;
  if (exists(change.before) && !is_same_table) {
    for (const std::string_view part : {"objects", "statistics", "segments"}) {
      sqlite_.run(fmt::format("DELETE FROM {} WHERE database_name = ? AND name = ?", part),
                  {old_name.database, old_name.object});
    }
  }
  if (exists(change.after) && !have_same_definition(change)) {
    sqlite_.run(
        "REPLACE INTO objects VALUES (?, ?, ?, ?)",
        {name.database, name.object, stored_kind(change.after), encode_definition(change.after)});
  }
  if (!is_same_table) before = std::make_shared<const Table>();
  if (after) write_table(name, *before, *after);
}

void CatalogFile::write_table(const Name& name, const Table& before, const Table& after) {
  // Statistics change only with a new collection, or when columns move.
  if (before.statistics_requests != after.statistics_requests || before.columns != after.columns) {
    sqlite_.run("REPLACE INTO statistics VALUES (?, ?, ?)",
                {name.database, name.object, encode_statistics(after)});
  }
  write_segments(name, 0, before.segments, after.segments);
  std::set<uint32_t> numbers;
  for (const IndexRows& rows : before.index_rows) numbers.insert(rows.number);
  for (const IndexRows& rows : after.index_rows) numbers.insert(rows.number);
  for (const uint32_t number : numbers) {
    write_segments(name, number, index_segments(before, number), index_segments(after, number));
  }
}

void CatalogFile::write_segments(const Name& name, uint32_t index_number,
                                 std::span<const plans::Segment> before,
                                 std::span<const plans::Segment> after) {
  while (!before.empty() || !after.empty()) {
    const uint32_t amp = std::min(before.empty() ? UINT32_MAX : before[0].amp,
                                  after.empty() ? UINT32_MAX : after[0].amp);
    const auto old_segments = take_amp(before, amp);
    const auto segments = take_amp(after, amp);
    if (segments.size() < old_segments.size()) {
      sqlite_.run(
          "DELETE FROM segments WHERE database_name = ? AND name = ? AND index_number = ? AND "
          "amp = ? AND position >= ?",
          {name.database, name.object, index_number, amp, segments.size()});
    }
    for (size_t position = 0; position < segments.size(); ++position) {
      const plans::Segment& segment = segments[position];
      if (position < old_segments.size() && old_segments[position] == segment) continue;
      const auto [file, deletions, replacements] = segment.files();
      sqlite_.run(
          "REPLACE INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
          "?, ?, "
          "?)",
          {name.database,
           name.object,
           index_number,
           amp,
           position,
           segment.rows,
           segment.counted_bytes,
           file.id,
           file.bytes,
           file.directory_offset,
           file.directory_checksum,
           deletions.id,
           deletions.bytes,
           deletions.directory_offset,
           deletions.directory_checksum,
           segment.distinct_hashes,
           replacements.id,
           replacements.bytes,
           replacements.directory_offset,
           replacements.directory_checksum,
           segment.hashes.lowest,
           segment.hashes.highest});
    }
  }
}

}  // namespace ampsim::pe
