#pragma once

#include "core/batch.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// For each key, a type with the collation by which its two sides compare.
std::vector<Type> comparison_types(std::span<const plans::JoinKey> keys);

// 1 for each row with a NULL in a key whose NULLs match nothing. Empty if there can be none.
Flags unmatchable_rows(std::span<const plans::JoinKey> keys, const Batch& values);

}  // namespace ampsim::amp
