#include "pe/catalog/database_folder.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "core/files/file_system.hpp"

namespace ampsim::pe {
namespace {

namespace fs = std::filesystem;

// Big-endian numbers in SQLite's file header.
constexpr size_t kUserVersionAt = 60;
constexpr size_t kApplicationIdAt = 68;

uint32_t number_in(std::string_view header, size_t offset) {
  uint32_t number = 0;
  for (const unsigned char byte : header.substr(std::min(offset, header.size()), sizeof number)) {
    number = number << 8 | byte;
  }
  return number;
}

void refuse_other_contents(const std::string& folder) {
  if (has_catalog(folder)) return;
  for (const std::string& name : list_folder(folder)) {
    if (name == "lost+found" || name == kCatalogFileName || name == kJournalFileName ||
        name == kHolderFileName) {
      continue;
    }
    // Another job may have created the database meanwhile.
    if (has_catalog(folder)) return;
    fail(
        ErrorCode::Storage,
        "{} holds '{}' but no ampsim catalog, so it is left alone. Name a new or empty folder; or, "
        "if this is a database on node-local disks, start rank 0 on the host that has {}.",
        folder, name, kCatalogFileName);
  }
}

}  // namespace

std::string path_in(const std::string& folder, std::string_view name) {
  return fs::path(folder) / name;
}

bool has_catalog(const std::string& folder) {
  const std::string path = path_in(folder, kCatalogFileName);
  const std::string header = read_start(path);
  if (header.find_first_not_of('\0') == std::string::npos) return false;
  if (number_in(header, kApplicationIdAt) != kCatalogApplicationId) {
    fail(ErrorCode::Storage, "{} is not the catalog of an ampsim database, or it is damaged.",
         path);
  }
  if (const uint32_t version = number_in(header, kUserVersionAt); version > kCatalogFormatVersion) {
    fail(ErrorCode::Storage,
         "{} has format version {}, and this ampsim reads up to version {}. Use a newer ampsim.",
         path, version, kCatalogFormatVersion);
  }
  return true;
}

DatabaseFolder::DatabaseFolder(const std::optional<std::string>& path) {
  try {
    path_ = fs::absolute(path ? *path : scratch_.emplace("database").path()).lexically_normal();
  } catch (const std::system_error& error) {
    fail(ErrorCode::Storage, "Cannot use '{}' as the database's folder: {}.",
         path.value_or("$TMPDIR"), error.code().message());
  }
  if (is_temporary()) return;
  if (path_.size() > 1 && path_.ends_with('/')) path_.pop_back();
  for (const std::string& grown : make_folder(path_)) {
    was_made_ = true;
    OpenFile::for_reading(grown).sync();
  }
  refuse_other_contents(path_);
}

DatabaseFolder DatabaseFolder::existing(const std::string& path) {
  if (!has_catalog(path)) {
    refuse_other_contents(path);
    fail(ErrorCode::BadFile, "There is no database in '{}'.", path);
  }
  return DatabaseFolder(path);
}

DatabaseFolder::~DatabaseFolder() {
  if (was_made_) remove_path(path_);
}

}  // namespace ampsim::pe
