#pragma once

#include <cstdio>
#include <map>
#include <memory>
#include <string>

namespace ampsim::bteq {

// Temporary files that take the place of those a script writes, so that it can still read back
// what it wrote. They have no names on disk, so even a killed job leaves none behind.
class StandInFiles {
 public:
  std::string path_to_write(const std::string& path);
  // The path itself, unless it has a stand-in.
  std::string path_to_read(const std::string& path) const;

 private:
  std::map<std::string, std::shared_ptr<std::FILE>> files_;
};

}  // namespace ampsim::bteq
