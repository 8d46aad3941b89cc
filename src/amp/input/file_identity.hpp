#pragma once

#include <cstdint>
#include <string>

namespace ampsim::amp {

// Tells, without reading it, whether two hosts find one and the same file at a path.
struct FileIdentity {
  uint64_t kernel = 0;  // A device's number means something only to one running kernel.
  uint64_t device = 0;
  uint64_t inode = 0;
  uint64_t bytes = 0;
  int64_t written_at = 0;  // Nanoseconds.
  int64_t changed_at = 0;  // Of the inode. No copy can be given the original's.

  bool operator==(const FileIdentity&) const = default;
};

// All zero if the file cannot be read.
FileIdentity identify_file(const std::string& path);

bool is_same_file(const FileIdentity& one, const FileIdentity& other);

}  // namespace ampsim::amp
