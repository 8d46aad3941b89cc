#include "amp/storage/files/file_format.hpp"

#include <xxhash.h>
// Where the library has them, this swaps in the versions that pick AVX2 or AVX-512 at run time.
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

namespace ampsim::amp {

uint64_t checksum_of(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace ampsim::amp
