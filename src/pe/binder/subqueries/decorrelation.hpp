#pragma once

#include <optional>

#include "pe/binder/trees/columns.hpp"

// Two ways to free a subquery of the columns of the rows that it is tested for. Each returns the
// conditions under which one of its rows then belongs to one of those rows.
//
// If the root is an aggregate without keys, both give it keys. It then has no row where it would
// have aggregated none, and the caller makes up for that.
namespace ampsim::pe::binder {

// Leaves the subquery as it was if the outer columns are not all in conditions that can move.
std::optional<Expressions> pull_up_correlation(Node& subquery, const ColumnSet& outer,
                                               ColumnMaker& ids);

// Works for any correlation, at the price of reading `rows` twice.
Expressions join_to_domain(Node& subquery, Node& rows, ColumnMaker& ids);

}  // namespace ampsim::pe::binder
