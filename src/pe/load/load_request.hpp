#pragma once

#include <string>
#include <vector>

#include "plans/file_scan.hpp"

namespace ampsim::pe {

struct LoadRequest {
  std::string table;  // As SQL names it: sales, or shop."Order Lines".
  std::vector<std::string> files;
  plans::TextLayout layout;
  bool fastload = false;
};

}  // namespace ampsim::pe
