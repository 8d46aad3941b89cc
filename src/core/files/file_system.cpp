#include "core/files/file_system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <thread>

#include "core/error.hpp"
#include "core/files/mapping_guard.hpp"

namespace ampsim {
namespace {

[[noreturn]] void fail_to(const char* action, const std::string& path) {
  const std::string cause = std::strerror(errno);
  fail(ErrorCode::Storage, "Cannot {} {}: {}.", action, path, cause);
}

struct stat status_of(int descriptor, const std::string& path) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) fail_to("examine", path);
  return status;
}

FileStamp stamp_in(const struct stat& status) {
  constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;
  return {status.st_ino, static_cast<uint64_t>(status.st_size),
          status.st_ctim.tv_sec * kNanosecondsPerSecond + status.st_ctim.tv_nsec};
}

struct flock first_byte(FileLock lock) {
  struct flock range {};
  range.l_type = lock == FileLock::Shared ? F_RDLCK : F_WRLCK;
  range.l_len = 1;
  return range;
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

OpenFile OpenFile::for_locking(const std::string& path) {
  return {path, O_RDWR | O_CREAT, "open"};
}

OpenFile::OpenFile(OpenFile&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

FileStamp OpenFile::stamp() const {
  return stamp_in(status_of(descriptor_, path_));
}

uint64_t OpenFile::device() const {
  return status_of(descriptor_, path_).st_dev;
}

Buffer<std::byte> OpenFile::read(uint64_t most_bytes) const {
  Buffer<std::byte> bytes(std::min(most_bytes, stamp().bytes));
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

Buffer<std::byte> OpenFile::map(size_t length, std::shared_ptr<const void> token,
                                std::string last_words) const {
  void* address = mmap(nullptr, length, PROT_READ, MAP_SHARED, descriptor_, 0);
  if (address == MAP_FAILED) fail_to("map", path_);
  const auto unmap = [length, token = std::move(token)](void* start) {
    forget_mapping(start);
    munmap(start, length);
  };
  const std::shared_ptr<void> mapping(address, unmap);
  guard_mapping(address, length, std::move(last_words));
  return {mapping, static_cast<const std::byte*>(address), length};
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

bool OpenFile::try_lock(FileLock lock) {
  struct flock range = first_byte(lock);
  if (fcntl(descriptor_, F_OFD_SETLK, &range) == 0) return true;
  if (errno != EAGAIN && errno != EACCES) fail_to("lock", path_);
  return false;
}

FileLock OpenFile::lock_of_others() const {
  struct flock range = first_byte(FileLock::Exclusive);
  if (fcntl(descriptor_, F_OFD_GETLK, &range) != 0) fail_to("lock", path_);
  if (range.l_type == F_UNLCK) return FileLock::None;
  return range.l_type == F_RDLCK ? FileLock::Shared : FileLock::Exclusive;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return stamp_in(status);
}

std::string read_start(const std::string& path) {
  constexpr uint64_t kMostBytes = 4096;
  try {
    const Buffer<char> text = OpenFile::for_reading(path).read(kMostBytes).as<char>();
    return {text.begin(), text.end()};
  } catch (const Error&) {
    // Asked only now, since another process may be removing the file.
    if (!stamp_of(path) && errno == ENOENT) return {};
    throw;
  }
}

void write_new_file(const std::string& path, std::string_view text) {
  OpenFile file = OpenFile::create(path);
  file.write(std::as_bytes(std::span(text)));
  file.close();
}

std::vector<std::string> make_folder(const std::string& path) {
  const size_t slash = path.rfind('/');
  const std::string parent =
      slash == std::string::npos ? "." : path.substr(0, std::max<size_t>(slash, 1));
  std::vector<std::string> grown;
  int outcome = mkdir(path.c_str(), 0777);
  if (outcome != 0 && errno == ENOENT && parent != path) {
    grown = make_folder(parent);
    outcome = mkdir(path.c_str(), 0777);
  }
  if (outcome != 0 && errno != EEXIST) fail_to("create the folder", path);
  if (outcome == 0) grown.push_back(parent);
  return grown;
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

bool wait_until(const std::function<bool()>& condition, std::chrono::seconds patience) {
  constexpr std::chrono::milliseconds kPause{20};
  // Counting pauses leaves out any time for which this job and the other were both suspended.
  for (auto pauses = patience / kPause; !condition(); --pauses) {
    if (pauses == 0) return false;
    std::this_thread::sleep_for(kPause);
  }
  return true;
}

}  // namespace ampsim
