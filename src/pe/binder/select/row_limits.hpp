#pragma once

#include "pe/binder/select/block.hpp"

namespace ampsim::pe::binder {

void add_top(Node& rows, const syntax::Top& top, const std::vector<plans::SortKey>& order,
             const Block& block);

// Each size is a number of rows, or a fraction of them. Returns each row's SAMPLEID.
Expression add_samples(Node& rows, const std::vector<syntax::Expression>& sizes,
                       const Block& block);

}  // namespace ampsim::pe::binder
