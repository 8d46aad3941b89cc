#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/buffer.hpp"

namespace ampsim::amp {

// A file without a name, written by system calls, so that a full disk is an error and no signal,
// and read through a mapping. Its space is freed when the last buffer on it goes, or the process.
class SpillFile : public std::enable_shared_from_this<SpillFile> {
 public:
  SpillFile(std::string folder, size_t capacity);
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile();

  bool has_room_for(size_t bytes) const { return size_ + bytes + kBufferPadding <= capacity_; }

  // Returns the copy on disk.
  Buffer<std::byte> append(std::span<const std::byte> bytes);
  // Nothing more can be appended, and the process holds one open file fewer.
  void seal();

 private:
  [[noreturn]] void fail_to_spill() const;

  std::string folder_;
  size_t capacity_;
  size_t size_ = 0;
  int descriptor_ = -1;
  void* mapping_ = nullptr;
};

}  // namespace ampsim::amp
