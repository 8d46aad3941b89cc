#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/buffer.hpp"

// A database's calls to the operating system. A failure is an Error with the path and the cause.
namespace ampsim {

// Differs once a file has been written to, cut or replaced.
struct FileStamp {
  uint64_t inode = 0;
  uint64_t bytes = 0;
  int64_t changed_at = 0;

  bool operator==(const FileStamp&) const = default;
};

enum class FileLock : uint8_t { None, Shared, Exclusive };

class OpenFile {
 public:
  // Also opens a folder.
  static OpenFile for_reading(const std::string& path);
  // Fails if the file exists: nothing is ever written twice.
  static OpenFile create(const std::string& path);
  // For an exclusive lock. Makes an empty file if there is none.
  static OpenFile for_locking(const std::string& path);

  OpenFile(OpenFile&& other) noexcept;
  ~OpenFile();

  FileStamp stamp() const;
  uint64_t device() const;

  // From the start of the file.
  Buffer<std::byte> read(uint64_t most_bytes = UINT64_MAX) const;
  // The mapping outlives this object, and holds on to `token` for as long as it lasts. See
  // guard_mapping for `last_words`.
  Buffer<std::byte> map(size_t length, std::shared_ptr<const void> token,
                        std::string last_words) const;

  void write(std::span<const std::byte> bytes);
  // Sends what was written on its way to the disk, without waiting for it.
  void start_flush();
  // Network file systems may report a failed write only here.
  void close();

  void sync();
  void sync_file_system();

  // A lock lasts as long as this object, and so ends with its process. It is on the file's first
  // byte, which SQLite's own locks leave free.
  bool try_lock(FileLock lock);
  FileLock lock_of_others() const;

 private:
  OpenFile(std::string path, int flags, const char* action);

  std::string path_;
  int descriptor_;
};

// Nothing if the file cannot be examined.
std::optional<FileStamp> stamp_of(const std::string& path);

// Up to 4 KiB from the start of a file; empty if it does not exist.
std::string read_start(const std::string& path);
void write_new_file(const std::string& path, std::string_view text);

// Makes the folders above it too. Gives those that have gained an entry, which are yet to be
// synced.
std::vector<std::string> make_folder(const std::string& path);

// The names in a folder; none if it does not exist.
std::vector<std::string> list_folder(const std::string& path);

// Removes a file, or a folder if it is empty. Returns whether the path is now free.
bool remove_path(const std::string& path);

// For locks, since the kernel cannot wait for one with a time limit. Gives whether it came to hold.
bool wait_until(const std::function<bool()>& condition, std::chrono::seconds patience);

}  // namespace ampsim
