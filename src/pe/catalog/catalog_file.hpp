#pragma once

#include <span>

#include "pe/catalog/catalog.hpp"
#include "pe/catalog/database_folder.hpp"
#include "pe/catalog/database_lock.hpp"
#include "pe/catalog/sqlite.hpp"

namespace ampsim::pe {

struct DatabaseProperties {
  std::string identity;
  uint32_t amp_count = 0;
  uint64_t next_write_id = 1;
  bool has_amp_folders = false;
  uint32_t map_number = 0;  // The reconfigs so far.
};

// The catalog on disk, and the database's single commit point: a segment counts once this names
// it. Holding it open keeps other jobs out. docs/catalog.md gives the format.
class CatalogFile {
 public:
  // Changes nothing in a file that is in use, is of a newer format or is not a catalog.
  explicit CatalogFile(const std::string& folder);

  // Nothing if the file is still empty.
  std::optional<DatabaseProperties> read_properties();
  Catalog read_catalog();
  void verify() { sqlite_.verify(); }

  void create(const DatabaseProperties& properties);
  // One synced transaction, which writes only what differs. It is skipped if no change is to
  // anything that outlives the logon.
  void commit(std::span<const CatalogChange> changes, const DatabaseProperties& properties);
  // Has a commit failed so late that it may count after all? Only the next start can tell, so no
  // file of either outcome may be removed, and every further commit fails.
  bool is_in_doubt() const { return is_in_doubt_; }

 private:
  void upgrade();
  bool has_only_earlier_commits();

  DatabaseLock lock_;
  Sqlite sqlite_;
  // Both as stored.
  uint32_t map_number_ = 0;
  uint64_t commit_count_ = 0;
  bool is_in_doubt_ = false;
};

}  // namespace ampsim::pe
