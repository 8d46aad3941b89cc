#pragma once

#include "amp/operator.hpp"
#include "amp/storage/amp_folder.hpp"
#include "plans/report.hpp"
#include "plans/sources.hpp"

namespace ampsim::amp {

// Opens no file, and counts nothing, before the first read. `lookup_rows` is the spool of
// scan.lookup, if it has one.
OperatorPointer open_table_scan(const AmpFolder& folder, const plans::TableScan& scan,
                                OperatorPointer lookup_rows, plans::AmpMeters& meters);

}  // namespace ampsim::amp
