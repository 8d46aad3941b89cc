#pragma once

#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {

// Is this `a = b` on two columns that compare alike, so that either can stand for the other?
bool equates_columns(const Expression& condition);

// The groups of columns that such conditions make equal; other conditions are ignored.
std::vector<std::vector<Expression>> equal_columns(const Conditions& conditions);

}  // namespace ampsim::pe::optimizer
