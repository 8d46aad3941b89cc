#include "amp/input/file_identity.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

namespace ampsim::amp {
namespace {

uint64_t running_kernel() {
  std::string boot_id;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot_id;
  return std::hash<std::string>()(boot_id);
}

int64_t nanoseconds_of(const timespec& time) {
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

FileIdentity identify_file(const std::string& path) {
  struct stat status {};
  if (access(path.c_str(), R_OK) != 0 || stat(path.c_str(), &status) != 0) return {};
  return {.kernel = running_kernel(),
          .device = status.st_dev,
          .inode = status.st_ino,
          .bytes = static_cast<uint64_t>(status.st_size),
          .written_at = nanoseconds_of(status.st_mtim),
          .changed_at = nanoseconds_of(status.st_ctim)};
}

bool is_same_file(const FileIdentity& one, const FileIdentity& other) {
  return (one.kernel != other.kernel || one.device == other.device) && one.inode == other.inode &&
         one.bytes == other.bytes && one.written_at == other.written_at &&
         one.changed_at == other.changed_at;
}

}  // namespace ampsim::amp
