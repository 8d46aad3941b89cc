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
  ~DatabaseLock();
  DatabaseLock(const DatabaseLock&) = delete;
  DatabaseLock& operator=(const DatabaseLock&) = delete;

  // Leaves a note that describes this job to those it keeps out. The note itself locks nothing.
  void introduce_holder();

 private:
  std::string describe_holder() const;

  OpenFile catalog_;
  std::string note_path_;
  bool has_note_ = false;
};

}  // namespace ampsim::pe
