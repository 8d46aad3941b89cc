#include "pe/catalog/database_folder.hpp"

#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "core/error.hpp"
#include "pe/catalog/catalog_file.hpp"

namespace ampsim::pe {
namespace {

namespace fs = std::filesystem;

std::string make_temporary_folder() {
  std::string path = fs::absolute(fs::temp_directory_path() / "ampsim-XXXXXX");
  if (mkdtemp(path.data()) == nullptr) {
    fail(ErrorCode::Storage, "Cannot make a temporary database in {}: {}.", path,
         std::strerror(errno));
  }
  return path;
}

void refuse_other_contents(const fs::path& folder) {
  std::error_code absent;
  if (const auto bytes = fs::file_size(folder / kCatalogFileName, absent); !absent && bytes > 0) {
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name == "lost+found" || name.starts_with(kCatalogFileName)) continue;
    fail(
        ErrorCode::Storage,
        "{} holds '{}' but no ampsim catalog, so it is left alone. Name a new or empty folder; or, "
        "if this is a database on node-local disks, start rank 0 on the host that has {}.",
        folder.string(), name, kCatalogFileName);
  }
}

}  // namespace

DatabaseFolder::DatabaseFolder(const std::optional<std::string>& path) : is_temporary_(!path) {
  try {
    if (is_temporary_) {
      path_ = make_temporary_folder();
      return;
    }
    path_ = fs::absolute(*path).lexically_normal();
    was_made_ = fs::create_directories(path_);
    refuse_other_contents(path_);
  } catch (const fs::filesystem_error& error) {
    fail(ErrorCode::Storage, "Cannot use '{}' as the database's folder: {}.",
         path.value_or("$TMPDIR"), error.code().message());
  }
}

DatabaseFolder::~DatabaseFolder() {
  std::error_code ignored;
  if (is_temporary_) fs::remove_all(path_, ignored);
}

void DatabaseFolder::remove_empty_catalog() const {
  std::error_code ignored;
  const fs::path catalog = fs::path(path_) / kCatalogFileName;
  if (fs::is_empty(catalog, ignored)) fs::remove(catalog, ignored);
  if (was_made_) fs::remove(path_, ignored);
}

}  // namespace ampsim::pe
