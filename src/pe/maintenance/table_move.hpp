#pragma once

#include "core/settings.hpp"
#include "pe/catalog/catalog.hpp"

namespace ampsim::pe {

class Dispatcher;

// With both maps of a reconfig attached: writes the rows of a table or join index to the new AMPs,
// builds its secondary indexes there, and gives the table with those segments.
TablePointer move_table(const Table& table, Dispatcher& dispatcher, const Settings& settings,
                        uint64_t& next_write_id);

}  // namespace ampsim::pe
