#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/buffer.hpp"

// Storage's calls to the operating system. A failure is an Error with the path, host and cause.
namespace ampsim::amp {

class OpenFile {
 public:
  // Also opens a folder.
  static OpenFile for_reading(const std::string& path);
  // Fails if the file exists: nothing is ever written twice.
  static OpenFile create(const std::string& path);

  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  uint64_t size() const;
  uint64_t device() const;

  Buffer<std::byte> read_all() const;
  // The mapping outlives this object, and holds on to `token` for as long as it lasts.
  Buffer<std::byte> map_all(std::shared_ptr<const void> token) const;

  void write(std::span<const std::byte> bytes);
  // Sends what was written on its way to the disk, without waiting for it.
  void start_flush();
  // Network file systems may report a failed write only here.
  void close();

  void sync();
  void sync_file_system();

 private:
  OpenFile(std::string path, int flags, const char* action);

  std::string path_;
  int descriptor_;
};

void make_folder(const std::string& path);

// The names in a folder; none if it does not exist.
std::vector<std::string> list_folder(const std::string& path);

// Removes a file, or a folder if it is empty. Returns whether the path is now free.
bool remove_path(const std::string& path);

std::string host_name();

}  // namespace ampsim::amp
