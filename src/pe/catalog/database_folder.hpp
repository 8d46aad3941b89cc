#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/files/database_files.hpp"
#include "core/scratch_folder.hpp"

namespace ampsim::pe {

inline constexpr std::string_view kJournalFileName = "catalog.sqlite-journal";
inline constexpr std::string_view kHolderFileName = "catalog.sqlite-holder";

inline constexpr uint32_t kCatalogApplicationId = 0x414D5053;  // "AMPS"
inline constexpr uint32_t kCatalogFormatVersion = 2;

std::string path_in(const std::string& folder, std::string_view name);

// The folder of a database, as rank 0 sees it.
class DatabaseFolder {
 public:
  // Makes the folder if it is absent. One that holds anything but a database of a format that we
  // know is refused untouched. Without a path it makes a temporary one, removed with this object.
  explicit DatabaseFolder(const std::optional<std::string>& path);
  // For commands that never create a database.
  static DatabaseFolder existing(const std::string& path);
  // Takes back a folder that it made, if that has stayed empty.
  ~DatabaseFolder();
  DatabaseFolder(const DatabaseFolder&) = delete;
  DatabaseFolder& operator=(const DatabaseFolder&) = delete;

  // Absolute, since the other ranks may have another working directory.
  const std::string& path() const { return path_; }
  bool is_temporary() const { return scratch_.has_value(); }

 private:
  std::string path_;
  std::optional<ScratchFolder> scratch_;
  bool was_made_ = false;
};

// Fails if the catalog's header is not ours, or is of a newer format. It is read without SQLite,
// which would first finish whatever journal it found. Gives false if nothing was written there yet.
bool has_catalog(const std::string& folder);

}  // namespace ampsim::pe
