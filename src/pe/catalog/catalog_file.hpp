#pragma once

#include <span>

#include "pe/catalog/catalog.hpp"
#include "pe/catalog/sqlite.hpp"

namespace ampsim::pe {

inline constexpr std::string_view kCatalogFileName = "catalog.sqlite";

struct DatabaseProperties {
  std::string identity;
  uint32_t amp_count = 0;
  uint64_t next_write_id = 1;
  bool has_amp_folders = false;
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

  void create(const DatabaseProperties& properties);
  // One synced transaction, which writes only what differs. It is skipped if no change is to
  // anything that outlives the logon.
  void commit(std::span<const CatalogChange> changes, const DatabaseProperties& properties);

 private:
  struct Name {
    std::string database;
    std::string object;
  };

  void write_change(const CatalogChange& change);
  void write_table(const Name& name, const Table& before, const Table& after);
  void write_segments(const Name& name, uint32_t index_number,
                      std::span<const plans::Segment> before,
                      std::span<const plans::Segment> after);

  Sqlite sqlite_;
};

}  // namespace ampsim::pe
