#pragma once

#include <optional>
#include <vector>

#include "bteq/lines.hpp"

namespace ampsim::bteq {

// The file of .IMPORT VARTEXT, whose records feed requests that begin with USING.
class ImportFile {
 public:
  using Record = std::vector<std::optional<std::string>>;

  ImportFile(const std::string& path, std::string delimiter, uint64_t skipped_lines);

  // An empty field is NULL, and quotes mean nothing. Empty lines are passed over.
  std::optional<Record> next();
  // Of the latest record, for messages.
  std::string place() const;

 private:
  std::string path_;
  std::string delimiter_;
  LineSource lines_;
  uint64_t line_number_;
};

}  // namespace ampsim::bteq
