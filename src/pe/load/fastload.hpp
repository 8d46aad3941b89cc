#pragma once

#include "pe/catalog/catalog.hpp"
#include "pe/load/load_request.hpp"

namespace ampsim::pe {

class StatementContext;

// Loads an empty table as FastLoad does: bad records and clashes on a unique primary index go to
// two error tables, and duplicate rows are dropped even from a MULTISET table. `scan` has its files
// and layout.
void fastload(StatementContext& context, const TablePointer& table, plans::FileScan scan,
              const FastLoadOptions& options);

}  // namespace ampsim::pe
