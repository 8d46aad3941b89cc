#pragma once

#include "amp/operator.hpp"
#include "amp/storage/amp_folder.hpp"
#include "plans/report.hpp"
#include "plans/sources.hpp"

namespace ampsim::amp {

// The rows come segment by segment, in stored order. The meters are charged at the first read, for
// all that the scan covers, so that they do not depend on where a reader stops or segments end.
OperatorPointer open_table_scan(const AmpFolder& folder, const plans::TableScan& scan,
                                plans::AmpMeters& meters);

}  // namespace ampsim::amp
