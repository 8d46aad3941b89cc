#pragma once

#include <span>

#include "core/batch.hpp"

namespace ampsim {

// 64 bits for each row, equal for rows that are equal under their types' collations. Unlike row
// hashes, they differ for other rows all but certainly, and are never stored.
Buffer<uint64_t> fingerprints(const Batch& keys, std::span<const Type> types);

}  // namespace ampsim
