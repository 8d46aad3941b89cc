#include "formats/delimited/text_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "core/error.hpp"

namespace ampsim::formats {

TextFile::TextFile(const std::string& path, std::string name, uint64_t bytes)
    : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      name_(std::move(name)),
      size_(bytes) {
  if (descriptor_ < 0) {
    fail(ErrorCode::BadFile, "Cannot read {}: {}. Every rank must be able to read it as {}.", name_,
         std::strerror(errno), path);
  }
  if (static_cast<uint64_t>(::lseek(descriptor_, 0, SEEK_END)) != size_) {
    ::close(descriptor_);
    fail(ErrorCode::BadFile, "{} changed during the load, or is not the same on every host.",
         name_);
  }
}

TextFile::~TextFile() {
  ::close(descriptor_);
}

std::string_view TextFile::read_bytes(uint64_t offset, size_t bytes) {
  bytes = std::min<uint64_t>(bytes, size_ - std::min(offset, size_));
  buffer_.reserve(bytes + 1);
  for (size_t done = 0; done < bytes;) {
    const ssize_t count = ::pread(descriptor_, buffer_.data() + done, bytes - done,
                                  static_cast<off_t>(offset + done));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) {
      fail(ErrorCode::BadFile, "Cannot read {}: {}.", name_,
           count == 0 ? "it shrank during the load" : std::strerror(errno));
    }
    done += count;
  }
  return {buffer_.data(), bytes};
}

std::string_view TextFile::read_lines(uint64_t offset, size_t bytes) {
  constexpr size_t kUsualLineBytes = 1024;
  if (offset >= size_) return {};
  bytes = std::min<uint64_t>(bytes, size_ - offset);
  for (size_t extra = kUsualLineBytes; extra <= kMaxRecordBytes; extra *= 4) {
    const std::string_view text = read_bytes(offset, bytes + extra);
    const size_t line_feed = text.find('\n', bytes - 1);
    if (line_feed != std::string_view::npos) return text.substr(0, line_feed + 1);
    if (offset + text.size() == size_) {
      buffer_[text.size()] = '\n';
      return {text.data(), text.size() + 1};
    }
  }
  fail(ErrorCode::BadRecord, "{} is longer than {} MiB.", describe_line(offset + bytes - 1),
       kMaxRecordBytes >> 20);
}

uint64_t TextFile::next_line_start(uint64_t offset) {
  if (offset == 0) return 0;
  return std::min(size_, offset - 1 + read_lines(offset - 1, 1).size());
}

uint64_t TextFile::line_number(uint64_t offset) {
  uint64_t line = 1;
  for (uint64_t done = 0; done < offset; done += kChunkBytes) {
    const std::string_view text = read_bytes(done, std::min<uint64_t>(kChunkBytes, offset - done));
    line += std::count(text.begin(), text.end(), '\n');
  }
  return line;
}

std::string TextFile::describe_line(uint64_t offset) {
  return fmt::format("{}, line {}", name_, line_number(offset));
}

}  // namespace ampsim::formats
