#include "formats/replacing_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "core/error.hpp"

namespace ampsim::formats {

ReplacingFile::ReplacingFile(const std::string& path) : name_(path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  const bool is_stream = path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
                         (fs::exists(status) && !fs::is_regular_file(status));
  if (is_stream) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    check(descriptor_);
    return;
  }
  target_ = fs::exists(status) ? fs::canonical(path).string() : path;
  if (fs::exists(status)) check(::access(path.c_str(), W_OK));
  const std::string draft = fmt::format("{}.{}.partial", target_, ::getpid());
  const auto mode = fs::exists(status) ? static_cast<mode_t>(status.permissions()) : 0666;
  descriptor_ = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  check(descriptor_);
  draft_ = draft;
}

ReplacingFile::~ReplacingFile() {
  ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void ReplacingFile::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor_, text.data(), text.size());
    if (count < 0 && errno == EINTR) continue;
    check(count);
    text.remove_prefix(count);
  }
}

void ReplacingFile::commit() {
  if (draft_.empty()) return;
  check(::fsync(descriptor_));
  check(::rename(draft_.c_str(), target_.c_str()));
  draft_.clear();
}

void ReplacingFile::check(ssize_t outcome) const {
  if (outcome < 0) fail(ErrorCode::BadFile, "Cannot write {}: {}.", name_, std::strerror(errno));
}

}  // namespace ampsim::formats
