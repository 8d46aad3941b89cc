#pragma once

#include "pe/changes/store_rows.hpp"
#include "pe/load/load_request.hpp"

namespace ampsim::pe {

// A plain load that leaves out bad records, and fails only if there are too many. `scan` has its
// files and layout.
ChangeCounts load_good_records(StatementContext& context, const TablePointer& table,
                               plans::FileScan scan, const Tolerance& tolerance);

}  // namespace ampsim::pe
