#pragma once

#include <span>

#include "plans/file_scan.hpp"

namespace ampsim::pe {

// A load's files in a form that every AMP can open and share out. A pipe can be read only once and
// only on this rank, so it is first copied to a temporary file, which lives as long as this object.
class InputFiles {
 public:
  explicit InputFiles(std::span<const std::string> names);

  const std::vector<plans::InputFile>& files() const { return files_; }

 private:
  struct Copies {
    Copies() = default;
    Copies(const Copies&) = delete;
    Copies& operator=(const Copies&) = delete;
    ~Copies();

    std::vector<std::string> paths;
  };

  std::string copy_stream(const std::string& name);

  Copies copies_;
  std::vector<plans::InputFile> files_;
};

}  // namespace ampsim::pe
