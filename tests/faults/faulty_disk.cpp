// A library that tests preload into ampsim, to stand between it and the disk. It sees every call
// that changes a file below one folder, SQLite's too. ampsim itself knows nothing of it.
//
//   DISK_FOLDER      The folder, as an absolute path without links.
//   DISK_TRACE       Each change is appended here, for disk_model.py.
//   DISK_FAULT       "kill" dies at the chosen change, "error" fails it with EIO, and "full" fails
//                    it and every later change that needs space with ENOSPC.
//   DISK_FAULT_AT    Which change of the process, from 0.
//   DISK_FAULT_RANK  Which process.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

// The C library's function of this name.
#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

struct Change {
  std::string kind;
  std::string path;
  long offset = 0;
  std::string_view bytes;
};

std::string setting(const char* name, const char* absent = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : absent;
}

std::string own_rank() {
  return setting("OMPI_COMM_WORLD_RANK", "0");
}

std::string path_of(int descriptor) {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), ignored);
}

bool is_watched(const std::string& path) {
  const std::string folder = setting("DISK_FOLDER");
  return !folder.empty() && (path + '/').starts_with(folder + '/');
}

// The error that the change is to fail with, or 0.
int fault_for(const Change& change) {
  static long changes = 0;
  const long distance = changes++ - std::stol(setting("DISK_FAULT_AT", "0"));
  if (distance < 0 || own_rank() != setting("DISK_FAULT_RANK", "0")) return 0;
  const std::string fault = setting("DISK_FAULT");
  if (fault == "kill") raise(SIGKILL);
  if (fault == "error" && distance == 0) return EIO;
  const bool needs_space =
      change.kind == "create" || change.kind == "mkdir" || change.kind == "write";
  return fault == "full" && needs_space ? ENOSPC : 0;
}

// Holding the lock from before the call until after its record gives all ranks' changes one order.
template <class Call>
auto traced(const Change& change, Call call) {
  const std::string trace_path = setting("DISK_TRACE", "/dev/null");
  const int trace = REAL(open)(trace_path.c_str(), O_WRONLY | O_APPEND | O_CREAT, 0666);
  flock(trace, LOCK_EX);
  const auto outcome = call();
  const int error = errno;
  const std::string record = own_rank() + '\t' + (outcome < 0 ? "failed" : change.kind) + '\t' +
                             change.path + '\t' + std::to_string(change.offset) + '\t' +
                             std::to_string(change.bytes.size()) + '\n' + std::string(change.bytes);
  if (REAL(write)(trace, record.data(), record.size()) != std::ssize(record)) std::abort();
  close(trace);
  errno = error;
  return outcome;
}

template <class Call>
auto intercept(const Change& change, Call call) {
  if (!is_watched(change.path)) return call();
  const int error = fault_for(change);
  return traced(change, [&]() -> decltype(call()) {
    if (error == 0) return call();
    errno = error;
    return -1;
  });
}

int open_file(const char* path, int flags, va_list arguments) {
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const mode_t mode = has_mode ? va_arg(arguments, mode_t) : 0;
  const auto call = [&] { return REAL(open)(path, flags, mode); };
  if ((flags & O_CREAT) == 0 || access(path, F_OK) == 0) return call();
  return intercept({"create", path}, call);
}

std::string_view view_of(const void* bytes, size_t count) {
  return {static_cast<const char*>(bytes), count};
}

}  // namespace

// Their parameters cannot have the reserved names that the C library's headers use.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int open(const char* path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  const int descriptor = open_file(path, flags, arguments);
  va_end(arguments);
  return descriptor;
}

int open64(const char* path, int flags, ...) __attribute__((alias("open")));

ssize_t write(int descriptor, const void* bytes, size_t count) {
  const auto call = [&] { return REAL(write)(descriptor, bytes, count); };
  // What the job prints is what it has acknowledged.
  if (descriptor == STDOUT_FILENO) return traced({"print", "", 0, view_of(bytes, count)}, call);
  const long offset = lseek(descriptor, 0, SEEK_CUR);
  return intercept({"write", path_of(descriptor), offset, view_of(bytes, count)}, call);
}

ssize_t pwrite(int descriptor, const void* bytes, size_t count, off_t offset) {
  return intercept({"write", path_of(descriptor), offset, view_of(bytes, count)},
                   [&] { return REAL(pwrite)(descriptor, bytes, count, offset); });
}

ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset) {
  return pwrite(descriptor, bytes, count, offset);
}

int ftruncate64(int descriptor, off64_t size) noexcept {
  return intercept({"truncate", path_of(descriptor), size},
                   [&] { return REAL(ftruncate64)(descriptor, size); });
}

int fsync(int descriptor) {
  return intercept({"sync", path_of(descriptor)}, [&] { return REAL(fsync)(descriptor); });
}

int fdatasync(int descriptor) {
  return fsync(descriptor);
}

int syncfs(int descriptor) noexcept {
  return intercept({"syncfs", path_of(descriptor)}, [&] { return REAL(syncfs)(descriptor); });
}

int mkdir(const char* path, mode_t mode) noexcept {
  return intercept({"mkdir", path}, [&] { return REAL(mkdir)(path, mode); });
}

int unlink(const char* path) noexcept {
  return intercept({"remove", path}, [&] { return REAL(unlink)(path); });
}

int remove(const char* path) noexcept {
  return intercept({"remove", path}, [&] { return REAL(remove)(path); });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
