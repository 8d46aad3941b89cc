#pragma once

#include <optional>
#include <string>

namespace ampsim::pe {

// The folder of a database, as rank 0 sees it.
class DatabaseFolder {
 public:
  // Makes the folder if it is absent, and refuses one that holds anything but a database. Without
  // a path it makes a temporary one, which is removed with this object.
  explicit DatabaseFolder(const std::optional<std::string>& path);
  ~DatabaseFolder();
  DatabaseFolder(const DatabaseFolder&) = delete;
  DatabaseFolder& operator=(const DatabaseFolder&) = delete;

  // Absolute, since the other ranks may have another working directory.
  const std::string& path() const { return path_; }
  bool is_temporary() const { return is_temporary_; }

  // Takes back the start of a database that turned out impossible to create.
  void remove_empty_catalog() const;

 private:
  std::string path_;
  bool is_temporary_;
  bool was_made_ = false;
};

}  // namespace ampsim::pe
