#pragma once

#include <string>

#include "core/settings.hpp"
#include "core/statement_result.hpp"

namespace ampsim::pe {

class Dispatcher;

// Moves a database to another number of AMPs. The new AMPs get folders of their own, and one commit
// switches to them, so a failure or a kill leaves the database wholly on one map or the other.
StatementResult reconfigure(Dispatcher& dispatcher, const std::string& path, uint32_t amp_count,
                            const Settings& settings);

}  // namespace ampsim::pe
