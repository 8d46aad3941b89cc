#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;

namespace ampsim::pe {

// Does a regular file start as gzip's files do?
bool is_compressed(const std::string& path);

// A file or a pipe from start to end, unpacked if it is gzip's, and as UTF-8.
class DecodedStream {
 public:
  // Takes over the descriptor. `encoding` is a name that iconv knows, or empty for UTF-8.
  DecodedStream(int descriptor, std::string name, const std::string& encoding);

  // The next bytes, valid until the next call. Empty at the end.
  std::string_view read();

 private:
  bool read_block();
  void convert_block();
  void flush_converter();

  std::string name_;
  std::string encoding_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::unique_ptr<void, int (*)(iconv_t)> converter_;
  std::string block_;  // After converting, the start of a character that the next block ends.
  std::string text_;
  uint64_t line_ = 1;
};

}  // namespace ampsim::pe
