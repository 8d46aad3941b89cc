#pragma once

#include "pe/binder/environment.hpp"

namespace ampsim::pe::binder {

// UNION, INTERSECT and EXCEPT, with the ORDER BY of the whole.
Relation bind_set_operations(const syntax::Query& query, const Environment& environment);

// Converts a later branch to the types of `first`. Longer text is cut, as Teradata cuts it.
Query conform(Query branch, const Expressions& first, const Context& context);

}  // namespace ampsim::pe::binder
