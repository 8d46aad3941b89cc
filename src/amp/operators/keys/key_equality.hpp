#pragma once

#include <span>

#include "core/batch.hpp"

// Equality of keys as grouping sees it: by each type's collation, and NULL equals NULL.
namespace ampsim::amp {

// Equal keys hash equally, in any layout. Unlike the row hash this is not stored, and it tells
// apart whatever the collation does.
Buffer<uint64_t> hash_keys(const Batch& keys, std::span<const Type> types);

// 1 for each row in which the two batches differ.
Flags differing_keys(const Batch& left, const Batch& right, std::span<const Type> types);

}  // namespace ampsim::amp
