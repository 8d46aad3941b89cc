#pragma once

#include <span>

#include "plans/file_scan.hpp"

namespace ampsim::pe {

// A load's files in a form that every AMP can open and share out. A pipe, a compressed file and one
// in another encoding can be read only from the start, so they are first copied to a temporary file
// of plain UTF-8, which lives as long as this object.
class InputFiles {
 public:
  InputFiles(std::span<const std::string> names, const std::string& encoding);

  const std::vector<plans::InputFile>& files() const { return files_; }

 private:
  struct Copies {
    Copies() = default;
    Copies(const Copies&) = delete;
    Copies& operator=(const Copies&) = delete;
    ~Copies();

    std::vector<std::string> paths;
  };

  std::string copy_stream(const std::string& name, const std::string& encoding);

  Copies copies_;
  std::vector<plans::InputFile> files_;
};

}  // namespace ampsim::pe
