#include "amp/spool/spill_space.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <new>

#include "amp/spool/free_space.hpp"
#include "core/error.hpp"
#include "core/files/file_system.hpp"
#include "core/heap.hpp"
#include "core/host.hpp"
#include "core/readable.hpp"

namespace ampsim::amp {
namespace {

// Each file takes one of the process's 65,000 mappings, and is freed only as a whole.
constexpr size_t kSpillFileBytes = size_t{64} << 20;
// On a network file system, asking for the free space is a round trip.
constexpr uint64_t kBytesBetweenSpaceChecks = uint64_t{1} << 20;

template <class... Arguments>
[[noreturn]] void fail_for_room(const std::string& folder, fmt::format_string<Arguments...> cause,
                                Arguments&&... arguments) {
  fail(ErrorCode::NoSpoolSpace, "No more spool space in {} on {}: {}.", folder, host_name(),
       fmt::format(cause, std::forward<Arguments>(arguments)...));
}

[[noreturn]] void fail_to_spill(const std::string& folder, int cause) {
  if (cause == ENOMEM) throw std::bad_alloc();
  if (cause == ENOSPC || cause == EDQUOT) fail_for_room(folder, "{}", std::strerror(cause));
  fail(ErrorCode::Storage, "Cannot spill to {}: {}.", folder, std::strerror(cause));
}

}  // namespace

// Its space is taken by system calls, so that a full disk is an error and never a signal.
class NamelessFile {
 public:
  explicit NamelessFile(std::string folder) : folder_(std::move(folder)) {
    std::string path = folder_ + "/spill-XXXXXX";
    descriptor_ = ::mkostemp(path.data(), O_CLOEXEC);
    if (descriptor_ < 0) fail_to_spill(folder_, errno);
    ::unlink(path.c_str());
  }
  NamelessFile(const NamelessFile&) = delete;
  NamelessFile& operator=(const NamelessFile&) = delete;
  ~NamelessFile() { ::close(descriptor_); }

  void write_at(size_t offset, std::span<const std::byte> bytes) const {
    for (size_t done = 0; done < bytes.size();) {
      const ssize_t count = ::pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                                     static_cast<off_t>(offset + done));
      if (count < 0 && errno != EINTR) fail_to_spill(folder_, errno);
      done += std::max<ssize_t>(count, 0);
    }
  }

  void allocate(size_t size) const {
    int cause = EINTR;
    while (cause == EINTR) cause = ::posix_fallocate(descriptor_, 0, static_cast<off_t>(size));
    if (cause != 0) fail_to_spill(folder_, cause);
  }

  // The mapping outlives this object.
  void* map(size_t size, int protection) const {
    void* mapping = ::mmap(nullptr, size, protection, MAP_SHARED, descriptor_, 0);
    if (mapping == MAP_FAILED) fail_to_spill(folder_, errno);
    return mapping;
  }

 private:
  std::string folder_;
  int descriptor_;
};

// Written at its end, and read through a mapping.
class SpillSpace::File {
 public:
  File(const std::string& folder, size_t capacity, std::shared_ptr<uint64_t> total)
      : file_(folder),
        capacity_(capacity),
        mapping_(file_->map(capacity, PROT_READ)),
        total_(std::move(total)) {}
  ~File() {
    ::munmap(mapping_, capacity_);
    *total_ -= size_;
  }

  bool has_room_for(size_t bytes) const { return size_ + bytes + kBufferPadding <= capacity_; }

  const std::byte* append(std::span<const std::byte> bytes) {
    file_->write_at(size_, bytes);
    // Readers look a little past a buffer's end, and that must be inside the file.
    file_->write_at(size_ + bytes.size(), std::array<std::byte, kBufferPadding>{});
    *total_ += bytes.size();
    return static_cast<const std::byte*>(mapping_) + std::exchange(size_, size_ + bytes.size());
  }

  // Nothing more can be appended, and the process holds one open file fewer.
  void seal() { file_.reset(); }

 private:
  std::optional<NamelessFile> file_;
  size_t capacity_;
  size_t size_ = 0;
  void* mapping_;
  std::shared_ptr<uint64_t> total_;
};

void SpillSpace::begin_step(const std::string& folder, std::optional<uint64_t> limit) {
  folder_ = folder;
  limit_ = limit;
  written_in_step_ = next_check_ = 0;
}

Buffer<std::byte> SpillSpace::append(std::span<const std::byte> bytes) {
  claim(bytes.size());
  std::shared_ptr<File> file = open_file_.lock();
  if (!file || !file->has_room_for(bytes.size())) {
    const size_t capacity = std::max(kSpillFileBytes, bytes.size() + kBufferPadding);
    const auto full =
        std::exchange(file, std::make_shared<File>(folder_, capacity, appended_bytes_));
    if (full) full->seal();
    open_file_ = file;
  }
  return {file, file->append(bytes), bytes.size()};
}

void* SpillSpace::map_block(size_t size) {
  claim(size);
  const NamelessFile file(folder_);
  file.allocate(size);
  return file.map(size, PROT_READ | PROT_WRITE);
}

void SpillSpace::claim(uint64_t bytes) {
  if (written_in_step_ == 0) make_folder(folder_);
  const uint64_t held = *appended_bytes_ + paged_bytes();
  if (limit_ && held + bytes > *limit_) {
    fail_for_room(folder_, "a rank's spill would pass limits.spill, which is {}",
                  readable_bytes(static_cast<double>(*limit_)));
  }
  if (!limit_ && written_in_step_ + bytes >= next_check_) {
    check_free_space(held, bytes);
    next_check_ = written_in_step_ + bytes + kBytesBetweenSpaceChecks;
  }
  written_in_step_ += bytes;
}

// A rank leaves as much as it takes, so a runaway query stops long before the disk is full.
void SpillSpace::check_free_space(uint64_t held, uint64_t coming) const {
  const FreeSpace free = free_space_in(folder_, rank_count_);
  if (free.bytes >= coming + std::max(held + coming, free.reserve)) return;
  fail_for_room(folder_,
                "a rank has spilled {}, and the last {} of the disk are kept free unless "
                "limits.spill is set",
                readable_bytes(static_cast<double>(held)),
                readable_bytes(static_cast<double>(free.bytes)));
}

}  // namespace ampsim::amp
