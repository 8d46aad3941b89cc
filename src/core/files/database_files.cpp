#include "core/files/database_files.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "core/files/file_system.hpp"

namespace ampsim {
namespace {

bool is_database_file(const std::filesystem::path& path) {
  const std::string name = path.filename();
  // Journals and the like are named after their file, with a dash and a word.
  const std::string owner = name.substr(0, name.find('-'));
  if (owner == kCatalogFileName || owner == kLogFileName) {
    return stamp_of(path.parent_path() / kCatalogFileName).has_value();
  }
  return (name == kIdentityName || name.ends_with(".h5")) &&
         read_start(path.parent_path() / kIdentityName).starts_with(kIdentityOpening);
}

}  // namespace

void refuse_database_file(const std::string& path) {
  std::error_code unresolved;  // Writing then fails too, and says why.
  const auto target = std::filesystem::weakly_canonical(path, unresolved);
  if (unresolved || !is_database_file(target)) return;
  fail(ErrorCode::BadFile, "{} is part of a database, so it is left alone. Name another file.",
       path);
}

}  // namespace ampsim
