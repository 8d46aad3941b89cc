#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>

namespace ampsim {
class OpenFile;
}

namespace ampsim::amp {

class FileCache;

struct DatabaseLocation {
  std::string folder;
  std::string identity;
  uint32_t amp_count = 0;
  bool is_temporary = false;  // Nothing is synced.
  uint32_t map_number = 0;
};

// What the AMPs of one rank share: the bounded cache of open files, and the syncs still owed.
class RankStorage {
 public:
  explicit RankStorage(DatabaseLocation database);
  ~RankStorage();

  const DatabaseLocation& database() const { return database_; }
  FileCache& cache() { return *cache_; }

  // Notes a file or folder for the next sync, or takes the note back.
  void mark_unsynced(const std::string& path);
  void forget_unsynced(const std::string& path) { unsynced_.erase(path); }

  // Makes durable all that this rank's AMPs have created. A rank must call it before it reports
  // success, once for all its AMPs, so that many small files share one flush.
  void sync();

  // The ranks of a killed job can outlive its rank 0, which held the catalog's lock. So each rank
  // holds a lock on the first file that is passed here, for the next job to wait for.
  void show_presence(const std::string& path);

 private:
  DatabaseLocation database_;
  std::unique_ptr<FileCache> cache_;
  std::set<std::string> unsynced_;
  std::unique_ptr<OpenFile> presence_;
};

}  // namespace ampsim::amp
