#include "bteq/stand_in_files.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "core/error.hpp"

namespace ampsim::bteq {
namespace {

std::string one_spelling_of(const std::string& path) {
  return (std::filesystem::current_path() / path).lexically_normal();
}

}  // namespace

std::string StandInFiles::path_to_write(const std::string& path) {
  const std::string name = one_spelling_of(path);
  if (!files_.contains(name)) {
    std::FILE* file = std::tmpfile();
    if (file == nullptr) {
      fail(ErrorCode::BadFile, "Cannot make a temporary file: {}.", std::strerror(errno));
    }
    files_[name].reset(file, [](std::FILE* open) { std::fclose(open); });
  }
  return path_to_read(path);
}

std::string StandInFiles::path_to_read(const std::string& path) const {
  if (files_.empty()) return path;
  const auto file = files_.find(one_spelling_of(path));
  return file == files_.end() ? path : fmt::format("/proc/self/fd/{}", fileno(file->second.get()));
}

}  // namespace ampsim::bteq
