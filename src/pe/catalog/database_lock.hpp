#pragma once

#include <string>

#include "core/files/file_system.hpp"

namespace ampsim::pe {

// Keeps other jobs out of a database. The lock is the kernel's, on the catalog file, so it ends
// with the process.
class DatabaseLock {
 public:
  // If another job does not let go within moments, fails and says which it is. Only jobs that
  // cannot change the database may share it.
  DatabaseLock(const std::string& folder, FileLock lock);
  // Removes a catalog that is still empty, since its database could not be created.
  ~DatabaseLock();
  DatabaseLock(const DatabaseLock&) = delete;
  DatabaseLock& operator=(const DatabaseLock&) = delete;

  // Leaves a note that describes this job to those it keeps out. The note itself locks nothing.
  void introduce_holder();

  // False once the catalog file has been removed or replaced.
  bool is_on_current_file() const;

 private:
  bool try_to_lock();
  std::string describe_holder() const;

  std::string catalog_path_;
  std::string note_path_;
  FileLock lock_;
  std::optional<OpenFile> catalog_;
  bool has_note_ = false;
};

}  // namespace ampsim::pe
