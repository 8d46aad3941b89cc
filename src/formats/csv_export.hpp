#pragma once

#include <string>

#include "core/statement_result.hpp"

namespace ampsim::formats {

// Writes CSV that `load` reads back exactly. An existing file is replaced only by a complete one.
// `verbatim` leaves text that a spreadsheet would run as a formula unguarded.
void export_csv(const ResultSet& result, const std::string& path, bool verbatim);

}  // namespace ampsim::formats
