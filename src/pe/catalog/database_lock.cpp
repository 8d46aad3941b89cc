#include "pe/catalog/database_lock.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cstdlib>

#include "core/error.hpp"
#include "core/host.hpp"
#include "core/log.hpp"
#include "pe/catalog/database_folder.hpp"

namespace ampsim::pe {
namespace {

// After another rank has died, mpirun may take two seconds to end rank 0.
constexpr std::chrono::seconds kPatienceWithHolder{5};

// Without the command line, which may hold a password.
std::string describe_this_job() {
  const char* user = std::getenv("USER");
  const char* batch_job = std::getenv("SLURM_JOB_ID");
  return fmt::format("process {} of user {} on host {}{}, since {:%Y-%m-%d %H:%M:%S}", getpid(),
                     user != nullptr ? user : std::to_string(getuid()), host_name(),
                     batch_job != nullptr ? fmt::format(", in Slurm job {}", batch_job) : "",
                     fmt::localtime(std::time(nullptr)));
}

}  // namespace

DatabaseLock::DatabaseLock(const std::string& folder, FileLock lock)
    : catalog_path_(path_in(folder, kCatalogFileName)),
      note_path_(path_in(folder, kHolderFileName)),
      lock_(lock) {
  if (wait_until([this] { return try_to_lock(); }, kPatienceWithHolder)) return;
  fail(ErrorCode::Storage, "Another job is using the database in {}: {}. Wait for it to end.",
       folder, describe_holder());
}

DatabaseLock::~DatabaseLock() {
  if (has_note_) remove_path(note_path_);
  const std::optional<FileStamp> stamp = stamp_of(catalog_path_);
  if (lock_ == FileLock::Exclusive && stamp && stamp->bytes == 0) remove_path(catalog_path_);
}

// The job that we wait for may remove the file, and a lock on that one would keep nobody out.
bool DatabaseLock::try_to_lock() {
  catalog_.emplace(lock_ == FileLock::Shared ? OpenFile::for_reading(catalog_path_)
                                             : OpenFile::for_locking(catalog_path_));
  return catalog_->try_lock(lock_) && is_on_current_file();
}

bool DatabaseLock::is_on_current_file() const {
  const std::optional<FileStamp> stamp = stamp_of(catalog_path_);
  return stamp && stamp->inode == catalog_->stamp().inode;
}

std::string DatabaseLock::describe_holder() const {
  if (catalog_->lock_of_others() == FileLock::Shared) {
    return "'ampsim check', or one that may only read the database";
  }
  const std::string note = read_start(note_path_);
  return note.empty() ? "one that could leave no note of who it is"
                      : note.substr(0, note.find('\n'));
}

void DatabaseLock::introduce_holder() {
  has_note_ = true;
  remove_path(note_path_);
  try {
    write_new_file(note_path_, describe_this_job() + '\n');
  } catch (const Error& error) {
    // A database on a full or read-only disk can still be read.
    log(LogLevel::Debug, "{}", error.what());
  }
}

}  // namespace ampsim::pe
