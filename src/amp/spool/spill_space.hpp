#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/buffer.hpp"

namespace ampsim::amp {

// The disk that one rank spills to. Its files have no names, so ranks can share a folder, and
// their space is freed when the last buffer on them goes, or the process.
class SpillSpace {
 public:
  explicit SpillSpace(int rank_count) : rank_count_(rank_count) {}

  // Without a limit, the free space of the folder's file system decides.
  void begin_step(const std::string& folder, std::optional<uint64_t> limit);
  uint64_t written_in_step() const { return written_in_step_; }

  // Both fail with 2646 when the room is used up.
  // Returns the copy on disk.
  Buffer<std::byte> append(std::span<const std::byte> bytes);
  // For a BlockPager.
  void* map_block(size_t size);

 private:
  class File;

  void claim(uint64_t bytes);
  void check_free_space(uint64_t held, uint64_t coming) const;

  int rank_count_;
  std::string folder_;
  std::optional<uint64_t> limit_;
  uint64_t written_in_step_ = 0;
  uint64_t next_check_ = 0;
  // Shared with the files, which an answer may keep for longer than this lasts.
  std::shared_ptr<uint64_t> appended_bytes_ = std::make_shared<uint64_t>(0);
  std::weak_ptr<File> open_file_;
};

}  // namespace ampsim::amp
