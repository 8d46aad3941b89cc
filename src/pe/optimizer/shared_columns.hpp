#pragma once

#include <map>
#include <set>

#include "pe/logical/request.hpp"

namespace ampsim::pe::optimizer {

// For each shared query, the indexes of the columns that some reader uses. It is spooled before all
// its readers are planned, so this has to be known in advance.
using SharedColumns = std::map<const logical::Query*, std::set<size_t>>;

SharedColumns find_shared_columns(const logical::Request& request);

}  // namespace ampsim::pe::optimizer
