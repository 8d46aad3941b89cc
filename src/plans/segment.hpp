#pragma once

#include <array>
#include <cstdint>

namespace ampsim::plans {

// A write-once file in an AMP's folder, with what is needed to find and verify its contents.
struct StoredFile {
  uint64_t id = 0;  // Unique on its AMP; 0 for no file.
  uint64_t bytes = 0;
  uint64_t directory_offset = 0;
  uint64_t directory_checksum = 0;

  bool operator==(const StoredFile&) const = default;
};

// Both ends included.
struct HashRange {
  uint32_t lowest = 0;
  uint32_t highest = UINT32_MAX;

  bool holds(uint32_t hash) const { return lowest <= hash && hash <= highest; }
  bool operator==(const HashRange&) const = default;
};

// A sorted run of one AMP's rows of one table. The catalog names the live ones and each step
// carries those it reads, so an AMP keeps no state that a rollback would have to undo.
// Lists of segments are ordered by AMP.
struct Segment {
  uint32_t amp = 0;
  StoredFile file;
  StoredFile deletions;
  // Both without the deleted rows.
  uint64_t rows = 0;
  uint64_t counted_bytes = 0;
  // Stretches of equal row hashes in the file, deleted rows included. 0 for NoPI.
  uint64_t distinct_hashes = 0;
  StoredFile replacements;  // Newer versions of some of the file's columns.
  HashRange hashes;         // No row of the file has a row hash outside it.

  std::array<StoredFile, 3> files() const { return {file, deletions, replacements}; }
  bool operator==(const Segment&) const = default;
};

}  // namespace ampsim::plans
