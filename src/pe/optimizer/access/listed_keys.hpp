#pragma once

#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {

// For `key IN (1, 2)` or `key = 1 OR key = 2` on a one-column primary index: sends each value to
// its AMP, which then reads only those rows. Absent if there is no such list, or a scan is cheaper.
std::optional<plans::SpoolLookup> look_up_listed_keys(const logical::TableScan& scan,
                                                      const Conditions& conditions,
                                                      Planner& planner);

}  // namespace ampsim::pe::optimizer
