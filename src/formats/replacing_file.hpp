#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace ampsim::formats {

// Writes beside the target and then renames, so a failure leaves an earlier file as it was. A pipe
// or a device cannot be replaced, and is written directly.
class ReplacingFile {
 public:
  explicit ReplacingFile(const std::string& path);
  ReplacingFile(const ReplacingFile&) = delete;
  ReplacingFile& operator=(const ReplacingFile&) = delete;
  ~ReplacingFile();

  void write(std::string_view text);
  void commit();

 private:
  void check(ssize_t outcome) const;

  std::string name_;
  std::string target_;
  std::string draft_;
  int descriptor_ = -1;
};

}  // namespace ampsim::formats
