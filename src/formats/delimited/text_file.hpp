#pragma once

#include <string>
#include <string_view>

#include "core/buffer.hpp"

namespace ampsim::formats {

// Read at a time: with the positions of its fields, it stays in the processor's second cache.
inline constexpr size_t kChunkBytes = size_t{256} << 10;

// Far above the widest row. It keeps a quote that is never closed from taking the whole file.
inline constexpr size_t kMaxRecordBytes = size_t{64} << 20;

// A regular file, read in runs of whole lines from any offset.
class TextFile {
 public:
  // `name` is for messages. Fails unless the file has the size that the parsing engine saw.
  TextFile(const std::string& path, std::string name, uint64_t bytes);
  TextFile(const TextFile&) = delete;
  TextFile& operator=(const TextFile&) = delete;
  ~TextFile();

  const std::string& name() const { return name_; }
  uint64_t size() const { return size_; }

  // At least `bytes` bytes, and on to the end of that line; empty at the end of the file. The last
  // line gets a line feed if it has none. Valid until the next read, and padded like a Buffer.
  std::string_view read_lines(uint64_t offset, size_t bytes);
  // Up to `bytes` bytes, wherever they end.
  std::string_view read_bytes(uint64_t offset, size_t bytes);

  // The start of the first line at or after `offset`.
  uint64_t next_line_start(uint64_t offset);

  // These count from the top of the file, so they are only for messages.
  uint64_t line_number(uint64_t offset);
  // "orders.csv, line 12".
  std::string describe_line(uint64_t offset);

 private:
  int descriptor_;
  std::string name_;
  uint64_t size_;
  GrowingBuffer<char> buffer_;
};

}  // namespace ampsim::formats
