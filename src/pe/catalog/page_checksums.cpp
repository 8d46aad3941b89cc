#include "pe/catalog/page_checksums.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <new>
#include <vector>

namespace ampsim::pe {
namespace {

constexpr int kTrailerBytes = sizeof(uint64_t);
constexpr int kSmallestPageBytes = 512;

// In SQLite's file header.
constexpr int kHeaderBytes = 100;
constexpr int kPageSizeAt = 16;
constexpr int kWriteVersionAt = 18;
constexpr int kWriteAheadVersion = 2;
constexpr int kReservedBytesAt = 20;

// Lies behind the plain VFS's own part of an open file.
struct CheckedFile {
  sqlite3_io_methods methods;
  const sqlite3_io_methods* plain;
  bool has_checksums = false;
  // Pages get their checksum only on their way from a write-ahead log into the file. The sqlite3
  // shell may move them there instead, after a kill. So they have a zero for it until then, and in
  // such a file that passes.
  bool writes_ahead = false;
  int page_bytes = 0;

  // SQLite writes the first page before the others, in a VACUUM and in its rollback too.
  void watch_header(const unsigned char* bytes, int count, sqlite3_int64 offset) {
    if (offset != 0 || count < kHeaderBytes) return;
    has_checksums = bytes[kReservedBytesAt] != 0;
    writes_ahead = bytes[kWriteVersionAt] == kWriteAheadVersion;
    page_bytes = bytes[kPageSizeAt] << 8 | bytes[kPageSizeAt + 1] << 16;
  }

  bool is_checked_page(int count) const { return has_checksums && count >= kSmallestPageBytes; }
};

sqlite3_vfs* plain_vfs() {
  return sqlite3_vfs_find(nullptr);
}

CheckedFile& checked_part(sqlite3_file* file) {
  static const int plain_bytes = plain_vfs()->szOsFile;
  return *reinterpret_cast<CheckedFile*>(reinterpret_cast<char*>(file) + plain_bytes);
}

// The seed ties a page to its place.
uint64_t page_checksum(const unsigned char* page, int count, sqlite3_int64 offset) {
  return XXH3_64bits_withSeed(page, count - kTrailerBytes, offset);
}

void set_trailer(unsigned char* page, int count, uint64_t trailer) {
  std::memcpy(page + count - kTrailerBytes, &trailer, kTrailerBytes);
}

int read_checked(sqlite3_file* file, void* buffer, int count, sqlite3_int64 offset) {
  CheckedFile& checked = checked_part(file);
  const int status = checked.plain->xRead(file, buffer, count, offset);
  if (status != SQLITE_OK && status != SQLITE_IOERR_SHORT_READ) return status;
  auto* page = static_cast<unsigned char*>(buffer);
  checked.watch_header(page, count, offset);
  if (!checked.is_checked_page(count)) return status;
  if (status == SQLITE_IOERR_SHORT_READ) return SQLITE_IOERR_DATA;
  uint64_t trailer = 0;
  std::memcpy(&trailer, page + count - kTrailerBytes, kTrailerBytes);
  if (checked.writes_ahead && trailer == 0) return SQLITE_OK;
  if (trailer != page_checksum(page, count, offset)) return SQLITE_IOERR_DATA;
  if (checked.writes_ahead) set_trailer(page, count, 0);
  return SQLITE_OK;
}

// The checksum goes into SQLite's own copy of the page, and from there into a later rollback
// journal. So any SQLite that rolls one back leaves a valid file.
int write_checked(sqlite3_file* file, const void* buffer, int count, sqlite3_int64 offset) {
  CheckedFile& checked = checked_part(file);
  auto* page = static_cast<unsigned char*>(const_cast<void*>(buffer));
  checked.watch_header(page, count, offset);
  if (!checked.is_checked_page(count)) return checked.plain->xWrite(file, page, count, offset);
  set_trailer(page, count, page_checksum(page, count, offset));
  const int status = checked.plain->xWrite(file, page, count, offset);
  if (checked.writes_ahead) set_trailer(page, count, 0);
  return status;
}

// Where SQLite cannot create a file it tries to read it instead, and so loses the cause.
bool create_if_absent(const char* name) {
  const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return descriptor >= 0 ? close(descriptor) == 0 : errno == EEXIST;
}

int open_checked(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
                 int* granted_flags) {
  file->pMethods = nullptr;
  if (name != nullptr && (flags & SQLITE_OPEN_CREATE) != 0 && !create_if_absent(name)) {
    return SQLITE_CANTOPEN;
  }
  const int status = plain_vfs()->xOpen(plain_vfs(), name, file, flags, granted_flags);
  if (status != SQLITE_OK || (flags & SQLITE_OPEN_MAIN_DB) == 0) return status;
  auto* checked = new (&checked_part(file)) CheckedFile{*file->pMethods, file->pMethods};
  checked->methods.xRead = read_checked;
  checked->methods.xWrite = write_checked;
  file->pMethods = &checked->methods;
  return status;
}

sqlite3_file* main_file(sqlite3* connection) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  return file;
}

}  // namespace

const char* checksum_vfs() {
  static sqlite3_vfs vfs = [] {
    sqlite3_vfs checking = *plain_vfs();
    checking.zName = "ampsim";
    checking.szOsFile += sizeof(CheckedFile);
    checking.xOpen = open_checked;
    return checking;
  }();
  sqlite3_vfs_register(&vfs, 0);
  return vfs.zName;
}

void reserve_checksums(sqlite3* connection) {
  int bytes = kTrailerBytes;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_RESERVE_BYTES, &bytes);
}

bool has_checksums(sqlite3* connection) {
  return checked_part(main_file(connection)).has_checksums;
}

bool all_pages_match(sqlite3* connection) {
  sqlite3_file* file = main_file(connection);
  const int page_bytes = checked_part(file).page_bytes;
  if (page_bytes == 0) return true;
  sqlite3_int64 file_bytes = 0;
  if (file->pMethods->xFileSize(file, &file_bytes) != SQLITE_OK) return false;
  std::vector<unsigned char> page(page_bytes);
  for (sqlite3_int64 offset = 0; offset < file_bytes; offset += page_bytes) {
    if (read_checked(file, page.data(), page_bytes, offset) == SQLITE_OK) continue;
    // A page that one transaction both took and freed may never have been written.
    if (std::count(page.begin(), page.end(), 0) != page_bytes) return false;
  }
  return true;
}

}  // namespace ampsim::pe
