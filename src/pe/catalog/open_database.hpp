#pragma once

#include "pe/catalog/catalog_file.hpp"
#include "pe/log/query_log.hpp"
#include "plans/command.hpp"

namespace ampsim::pe {

class Dispatcher;

// Owns every other database, as on Teradata.
inline constexpr std::string_view kRootUser = "DBC";
inline constexpr std::string_view kDefaultUser = "ampsim";

// A database that all ranks have attached: its committed catalog, the catalog with the open
// transaction's changes, and the files that become garbage when that transaction ends either way.
class OpenDatabase {
 public:
  // Opens or creates. Without a folder the database is temporary and has no catalog file.
  OpenDatabase(Dispatcher& dispatcher, const std::optional<std::string>& folder,
               std::optional<uint32_t> amp_count, uint64_t log_size);
  ~OpenDatabase();
  OpenDatabase(const OpenDatabase&) = delete;
  OpenDatabase& operator=(const OpenDatabase&) = delete;

  uint32_t amp_count() const { return properties_.amp_count; }
  const Catalog& catalog() const { return catalog_; }
  QueryLog& query_log() { return *query_log_; }

  // Puts `after` in the place of `before`. Either may be nothing, and their names may differ.
  void replace(const CatalogObject& before, CatalogObject after);
  uint64_t next_write_id();

  struct Savepoint {
    Catalog catalog;
    size_t obsolete_files = 0;
    size_t writes = 0;
  };

  Savepoint savepoint() const { return {catalog_, obsolete_files_.size(), writes_.size()}; }
  const Savepoint& last_commit() const { return committed_; }
  // Also removes the files written since. If the table `kept` is older than the savepoint, it stays
  // as it is given, as a change still to be committed.
  void roll_back_to(const Savepoint& savepoint, const TablePointer& kept = nullptr);
  bool has_uncommitted_changes() const;
  // If it fails, the caller must roll back.
  void commit();

  // See Session::Trial.
  void begin_trial();
  void end_trial();

 private:
  struct Trial {
    Savepoint start;
    Savepoint committed;
    std::vector<plans::AmpFile> obsolete_files;
  };

  void settle_amp_count(std::optional<uint32_t> wanted);
  void create();
  void load();
  void delete_rows_on_commit();

  Dispatcher& dispatcher_;
  DatabaseFolder folder_;
  std::optional<CatalogFile> file_;
  std::optional<QueryLog> query_log_;  // The lock on the catalog file guards it too.
  DatabaseProperties properties_;

  Catalog catalog_;
  Savepoint committed_;
  // Both since the last commit outside a trial.
  std::vector<plans::AmpFile> obsolete_files_;
  std::vector<uint64_t> writes_;
  std::vector<Trial> trials_;
};

}  // namespace ampsim::pe
