#include "amp/spool/spill_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "amp/storage/files/file_system.hpp"
#include "core/error.hpp"

namespace ampsim::amp {

SpillFile::SpillFile(std::string folder, size_t capacity)
    : folder_(std::move(folder)), capacity_(capacity) {
  std::string path = folder_ + "/spill-XXXXXX";
  descriptor_ = ::mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail_to_spill();
  ::unlink(path.c_str());
  mapping_ = ::mmap(nullptr, capacity_, PROT_READ, MAP_SHARED, descriptor_, 0);
  if (mapping_ == MAP_FAILED) {
    seal();
    fail_to_spill();
  }
}

SpillFile::~SpillFile() {
  ::munmap(mapping_, capacity_);
  seal();
}

Buffer<std::byte> SpillFile::append(std::span<const std::byte> bytes) {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = ::pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                                   static_cast<off_t>(size_ + done));
    if (count < 0 && errno != EINTR) fail_to_spill();
    done += std::max<ssize_t>(count, 0);
  }
  const size_t start = std::exchange(size_, size_ + bytes.size());
  // Readers look a little past a buffer's end, and that must be inside the file.
  const std::array<std::byte, kBufferPadding> padding{};
  if (::pwrite(descriptor_, padding.data(), padding.size(), static_cast<off_t>(size_)) !=
      std::ssize(padding)) {
    fail_to_spill();
  }
  return {shared_from_this(), static_cast<const std::byte*>(mapping_) + start, bytes.size()};
}

void SpillFile::seal() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

void SpillFile::fail_to_spill() const {
  const std::string cause = std::strerror(errno);
  fail(ErrorCode::Storage, "Cannot spill spool to {} on {}: {}.", folder_, host_name(), cause);
}

}  // namespace ampsim::amp
