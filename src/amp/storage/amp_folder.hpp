#pragma once

#include <span>
#include <string>
#include <vector>

#include "amp/storage/rank_storage.hpp"

namespace ampsim::amp {

// The id of a write's first file. Its further files count up from there.
uint64_t first_file_id(uint64_t write_id);

// One AMP's folder. It removes only files with names of its own making, and only once it has seen
// or written the database's identity there.
class AmpFolder {
 public:
  AmpFolder(RankStorage& storage, uint32_t amp);

  uint32_t amp() const { return amp_; }
  RankStorage& storage() const { return *storage_; }
  const std::string& path() const { return path_; }
  std::string file_path(uint64_t id) const;

  // Fails unless the folder is this AMP's of this database. For a new database it may also be
  // absent or empty. Changes nothing on disk.
  void examine(bool is_new);
  // Examines it, and waits for any rank of a killed job to leave it.
  void attach(bool is_new);

  // After attach: makes the folder and marks it with the identity. Durable after RankStorage::sync.
  void create();

  std::vector<uint64_t> file_ids() const;

  // A file that cannot be removed is only logged: no catalog names it, and the next sweep retries.
  void remove_file(uint64_t id);
  // Removes nothing if a live file is missing: one of the others may be it.
  void sweep(std::span<const uint64_t> live_ids);
  void drop_write(uint64_t write_id);

  // The folders above go too, once they are empty. A file of the user's keeps its folder in being.
  void remove();

  // Removes the folders of the database's other hash maps that this rank sees: the old one's after
  // a reconfig, or the new one's if that never committed.
  static void remove_other_maps(const DatabaseLocation& database);
  // Before a database is made: on local disks, a host may hold any AMPs of an existing one.
  static void refuse_other_databases(const DatabaseLocation& database);

 private:
  std::string identity_path() const;
  std::string identity_text() const;
  std::string identity_before_amp_count() const;
  [[noreturn]] void refuse(bool is_new, bool is_empty) const;
  void wait_for_earlier_job() const;

  RankStorage* storage_;
  uint32_t amp_;
  std::string path_;
  bool is_ours_ = false;
};

}  // namespace ampsim::amp
