#pragma once

struct sqlite3;

// SQLite notices few of the ways in which a file can be damaged. So the last eight bytes of each
// page, which it leaves to us, hold a checksum, and reading a page that does not match it fails
// with SQLITE_IOERR_DATA. A file that was made without that room is read and written as it is.
namespace ampsim::pe {

// The name of the VFS to open files with.
const char* checksum_vfs();

// Takes effect when the file is created, or at its next VACUUM.
void reserve_checksums(sqlite3* connection);

bool has_checksums(sqlite3* connection);

// Unused pages too.
bool all_pages_match(sqlite3* connection);

}  // namespace ampsim::pe
