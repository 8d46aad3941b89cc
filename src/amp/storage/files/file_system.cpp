#include "amp/storage/files/file_system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>

#include "core/error.hpp"

namespace ampsim::amp {
namespace {

[[noreturn]] void fail_to(const char* action, const std::string& path) {
  const std::string cause = std::strerror(errno);
  fail(ErrorCode::Storage, "Cannot {} {} on {}: {}.", action, path, host_name(), cause);
}

struct stat status_of(int descriptor, const std::string& path) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) fail_to("examine", path);
  return status;
}

}  // namespace

OpenFile::OpenFile(std::string path, int flags, const char* action)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail_to(action, path_);
}

OpenFile OpenFile::for_reading(const std::string& path) {
  return {path, O_RDONLY, "open"};
}

OpenFile OpenFile::create(const std::string& path) {
  return {path, O_WRONLY | O_CREAT | O_EXCL, "create"};
}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

uint64_t OpenFile::size() const {
  return status_of(descriptor_, path_).st_size;
}

uint64_t OpenFile::device() const {
  return status_of(descriptor_, path_).st_dev;
}

Buffer<std::byte> OpenFile::read_all() const {
  Buffer<std::byte> bytes(size());
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count =
        pread(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail_to("read", path_);
    done += std::max<ssize_t>(count, 0);
  }
  bytes.shrink(done);
  return bytes;
}

Buffer<std::byte> OpenFile::map_all(std::shared_ptr<const void> token) const {
  const size_t length = size();
  void* address = mmap(nullptr, length, PROT_READ, MAP_SHARED, descriptor_, 0);
  if (address == MAP_FAILED) fail_to("map", path_);
  const auto unmap = [length, token = std::move(token)](void* start) { munmap(start, length); };
  return {std::shared_ptr<void>(address, unmap), static_cast<const std::byte*>(address), length};
}

void OpenFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_to("write", path_);
    bytes = bytes.subspan(std::max<ssize_t>(count, 0));
  }
}

void OpenFile::start_flush() {
  // Only a hint: the later sync reports any failure.
  sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void OpenFile::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail_to("write", path_);
}

void OpenFile::sync() {
  if (fsync(descriptor_) != 0) fail_to("sync", path_);
}

void OpenFile::sync_file_system() {
  if (syncfs(descriptor_) != 0) fail_to("sync the file system of", path_);
}

void make_folder(const std::string& path) {
  int outcome = mkdir(path.c_str(), 0777);
  const size_t slash = path.rfind('/');
  if (outcome != 0 && errno == ENOENT && slash != std::string::npos) {
    make_folder(path.substr(0, slash));
    outcome = mkdir(path.c_str(), 0777);
  }
  if (outcome != 0 && errno != EEXIST) fail_to("create the folder", path);
}

std::vector<std::string> list_folder(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder && errno == ENOENT) return {};
  if (!folder) fail_to("list the folder", path);
  std::vector<std::string> names;
  while (const dirent* entry = readdir(folder.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  return names;
}

bool remove_path(const std::string& path) {
  return std::remove(path.c_str()) == 0 || errno == ENOENT;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace ampsim::amp
