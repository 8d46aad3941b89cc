#pragma once

#include <cstddef>
#include <cstdint>

namespace ampsim::amp {

// A segment ends at whichever it reaches first, which bounds the memory of a write.
inline constexpr size_t kSegmentRows = size_t{1} << 20;
inline constexpr uint64_t kSegmentCountedBytes = uint64_t{256} << 20;

}  // namespace ampsim::amp
