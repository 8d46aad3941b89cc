#pragma once

#include <string>
#include <string_view>

namespace ampsim {

// A new folder ampsim-PURPOSE-XXXXXX among the temporary files, removed with all that it holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(std::string_view purpose);
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace ampsim
