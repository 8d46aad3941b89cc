#include "core/scratch_folder.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

namespace ampsim {

ScratchFolder::ScratchFolder(std::string_view purpose)
    : path_(std::filesystem::temp_directory_path() / fmt::format("ampsim-{}-XXXXXX", purpose)) {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "Cannot make " + path_);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace ampsim
