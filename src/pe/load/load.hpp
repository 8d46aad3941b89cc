#pragma once

#include "core/statement_result.hpp"
#include "pe/load/load_request.hpp"

namespace ampsim::pe {

class Session;

// Loads all the files as one statement: every row is stored, or none. Never throws.
StatementResult load_files(Session& session, const LoadRequest& request);

}  // namespace ampsim::pe
