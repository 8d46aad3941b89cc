#pragma once

#include <string>
#include <vector>

#include "core/type.hpp"

namespace ampsim::plans {

// Delimited text, of which each AMP parses a share.
struct FileScan {
  std::vector<std::string> paths;
  std::vector<Type> types;

  bool operator==(const FileScan&) const = default;
};

}  // namespace ampsim::plans
