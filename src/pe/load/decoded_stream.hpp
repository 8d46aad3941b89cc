#pragma once

#include <iconv.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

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
  struct EndUnpacking {
    void operator()(z_stream_s* stream) const;
  };

  bool read_input();
  bool read_block();
  void unpack_input();
  void convert_block();
  void flush_converter();

  std::string name_;
  std::string encoding_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::unique_ptr<z_stream_s, EndUnpacking> unpacker_;  // Null unless the file is gzip's.
  bool is_inside_member_ = false;
  std::unique_ptr<void, int (*)(iconv_t)> converter_;
  std::string input_;
  std::string_view unused_input_;
  std::string block_;  // After converting, the start of a character that the next block ends.
  std::string text_;
  uint64_t line_ = 1;
};

}  // namespace ampsim::pe
