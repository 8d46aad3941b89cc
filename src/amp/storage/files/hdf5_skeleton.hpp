#pragma once

#include "amp/storage/files/file_contents.hpp"

namespace ampsim::amp {

// An HDF5 file with room for its arrays but without their bytes. The library only ever lays a file
// out in memory: it would copy the data twice, never syncs, and does not survive a full disk.
struct Skeleton {
  // The start of the file, as far as the library wrote. The rest is zeros.
  std::vector<std::byte> image;
  uint64_t file_bytes = 0;
  std::vector<uint64_t> array_offsets;
  // Behind every array.
  uint64_t directory_offset = 0;
  uint64_t directory_bytes = 0;
};

// `path` only names the file in messages.
Skeleton lay_out(const FileContents& contents, const std::string& path);

}  // namespace ampsim::amp
