#pragma once

#include "pe/optimizer/column_set.hpp"

// Rewrites an expression over computed columns as one over what they are computed from.
namespace ampsim::pe::optimizer {

// False if it would grow too much: through views on views, it can double at each level.
bool can_substitute(const Expression& expression,
                    const std::vector<logical::Definition>& definitions);
// Puts each definition's value in place of its column.
Expression substitute(Expression expression, const std::vector<logical::Definition>& definitions);

bool is_volatile(const std::vector<logical::Definition>& definitions);

}  // namespace ampsim::pe::optimizer
