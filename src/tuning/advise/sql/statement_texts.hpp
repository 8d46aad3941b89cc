#pragma once

#include "pe/catalog/catalog.hpp"
#include "pe/session/session.hpp"

namespace ampsim::tuning::advise {

// A text for each statement that the request will run, which can be run by itself: a macro gives
// its statements, and parameters become constants. It is empty for a statement that is no work on
// tables, such as one that may hold a password. A request that does not parse gives none.
std::vector<std::string> statement_texts(const pe::RequestText& request, const pe::Catalog& catalog,
                                         const pe::Logon& logon);

}  // namespace ampsim::tuning::advise
