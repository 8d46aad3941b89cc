#pragma once

#include <span>

#include "core/batch.hpp"

// Sizes as a row store would hold the rows, so that limits bite as they do on Teradata whatever
// our own encoding.
namespace ampsim {

inline constexpr uint64_t kRowOverheadBytes = 14;
inline constexpr uint64_t kBlockBytes = 32 * uint64_t{1024};

// A row's overhead and declared widths, without the actual lengths of variable-length values.
uint64_t fixed_row_bytes(std::span<const Type> types);

uint64_t counted_bytes(const Batch& batch, std::span<const Type> types);

// The same row by row.
Buffer<uint32_t> counted_row_bytes(const Batch& batch, std::span<const Type> types);

inline uint64_t counted_blocks(uint64_t bytes) {
  return (bytes + kBlockBytes - 1) / kBlockBytes;
}

}  // namespace ampsim
