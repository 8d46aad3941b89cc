#pragma once

#include <span>

#include "core/batch.hpp"

// Equality of keys as grouping sees it: by each type's collation, and NULL equals NULL.
namespace ampsim::amp {

// 1 for each row in which the two batches differ.
Flags differing_keys(const Batch& left, const Batch& right, std::span<const Type> types);

}  // namespace ampsim::amp
