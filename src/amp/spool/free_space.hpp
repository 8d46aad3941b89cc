#pragma once

#include <string>

#include "amp/operator.hpp"

namespace ampsim::amp {

struct FreeSpace {
  uint64_t bytes = 0;
  uint64_t reserve = 0;  // What no runaway query may take from the catalog and other programs.
};

// Of the file system that holds `folder`.
FreeSpace free_space_in(const std::string& folder, int rank_count);

// For rows that fill a table in `folder` without passing through a spool. Fails with 2646 before
// they take the reserve, or half of the free space.
OperatorPointer while_there_is_room(OperatorPointer rows, std::string folder, int rank_count);

}  // namespace ampsim::amp
