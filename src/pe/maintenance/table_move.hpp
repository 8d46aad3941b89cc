#pragma once

#include "core/settings.hpp"
#include "pe/catalog/catalog_file.hpp"

namespace ampsim::pe {

class Dispatcher;

// With both maps of a reconfig attached: writes the rows of a table or join index to the new AMPs,
// builds its secondary indexes there, and gives the table with those segments. `next` describes
// the new map, and gives the write ids.
TablePointer move_table(const Table& table, Dispatcher& dispatcher, const Settings& settings,
                        DatabaseProperties& next);

}  // namespace ampsim::pe
