#include "pe/catalog/catalog_file.hpp"

#include <unistd.h>

#include <cerrno>

#include "core/error.hpp"
#include "pe/catalog/catalog_rows.hpp"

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

// For what version 1 lacks. It stays as it is until its first commit.
uint64_t integer_or_zero(SqliteRow row, int column) {
  return column < row.width() ? row.integer(column) : 0;
}

// A killed job leaves one, which SQLite has played back if it had to. The zeros that made it spent
// were that job's commit, and the sweep must not rely on them before they are synced.
void remove_spent_journal(const std::string& folder) {
  const std::string journal = path_in(folder, kJournalFileName);
  if (!stamp_of(journal)) return;
  OpenFile::for_reading(journal).sync();
  remove_path(journal);
}

FileLock lock_for(const std::string& folder) {
  const bool is_read_only =
      access(path_in(folder, kCatalogFileName).c_str(), W_OK) != 0 && errno != ENOENT;
  return is_read_only ? FileLock::Shared : FileLock::Exclusive;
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
  const uint64_t version = sqlite_.integer("PRAGMA user_version");
  if (version > 1 && !sqlite_.has_checksums()) sqlite_.fail_damaged("it has lost its checksums");
  if (version > 0) remove_spent_journal(folder);
  lock_.introduce_holder();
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
  return read_catalog_rows(sqlite_);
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
  const std::vector<CatalogChange> lasting = lasting_changes(changes);
  if (lasting.empty() && properties.map_number == map_number_) return;
  if (is_in_doubt_) {
    fail(ErrorCode::Storage,
         "This job can make no more changes, since the outcome of an earlier commit is unknown.");
  }
  if (!lock_.is_on_current_file())
    sqlite_.fail_damaged("it was removed or replaced during the job");
  upgrade();
  try {
    sqlite_.in_transaction([&] {
      for (const CatalogChange& change : lasting) write_catalog_rows(sqlite_, change);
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

}  // namespace ampsim::pe
