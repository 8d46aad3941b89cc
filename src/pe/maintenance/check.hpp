#pragma once

#include <string>

#include "core/statement_result.hpp"

namespace ampsim::pe {

class Dispatcher;

// Verifies every byte of the catalog, the query log and the AMPs' files, and changes none of them.
// The result has a row for each damaged file, and if there is any, an error that lists them.
StatementResult check_database(Dispatcher& dispatcher, const std::string& path);

}  // namespace ampsim::pe
