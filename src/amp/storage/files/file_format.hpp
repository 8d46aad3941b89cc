#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

// The stored format, as docs/storage.md describes it. Every later version must open these files,
// so no number here may change its meaning.
//
// A file is a set of arrays, each an HDF5 dataset. The last is the directory: a DirectoryHeader,
// an ArrayEntry for each other array, and a checksum for each block of the bytes before it.
namespace ampsim::amp {

static_assert(std::endian::native == std::endian::little, "Files are used without conversion.");

inline constexpr uint64_t kFileMagic = 0x0A006D6973706D61;  // "ampsim\0\n"
inline constexpr uint64_t kFormatVersion = 2;

inline constexpr size_t kArrayAlignment = 64;
// A lookup verifies one block of each column, so blocks are small. Version 1 had larger ones.
inline constexpr int kChecksumBlockBits = 14;
inline constexpr int kFirstChecksumBlockBits = 16;
inline constexpr size_t kChecksumBlockBytes = size_t{1} << kChecksumBlockBits;
inline constexpr size_t kBoundsBlockRows = 8192;

enum class ArrayRole : uint64_t {
  // Of one column.
  Values = 1,  // Numbers, or codes into a dictionary. Plain text has none: row i is entry i.
  Nulls = 2,
  TextOffsets = 3,
  TextBytes = 4,
  BlockBounds = 5,
  // Of the whole segment.
  RowHashes = 6,
  RowSizes = 7,
  Partitions = 8,
  DeletedRows = 9,
};

inline constexpr uint64_t kFloatElements = 1;
inline constexpr uint64_t kAsciiText = 2;

struct DirectoryHeader {
  uint64_t magic = kFileMagic;
  uint64_t version = kFormatVersion;
  uint64_t rows = 0;  // Deleted ones included.
  uint64_t array_count = 0;
};

struct ArrayEntry {
  ArrayRole role = ArrayRole::Values;
  uint64_t column = 0;
  uint64_t element_bytes = 0;
  uint64_t flags = 0;
  uint64_t offset = 0;
  uint64_t bytes = 0;
  // Of Values and RowSizes, if they are integers of up to 64 bits.
  int64_t min = 0;
  int64_t max = 0;
};

// An element of the Partitions array, which ascends by number. In a deletion file it counts only
// the rows that are left.
struct PartitionTotals {
  int64_t number = 0;
  uint64_t rows = 0;
  uint64_t counted_bytes = 0;
};

static_assert(sizeof(DirectoryHeader) == 32 && sizeof(ArrayEntry) == 64 &&
              sizeof(PartitionTotals) == 24);

// XXH3, 64 bits, seed 0.
uint64_t checksum_of(std::span<const std::byte> bytes);

inline size_t checksum_blocks(size_t bytes, int block_bits = kChecksumBlockBits) {
  return (bytes + (size_t{1} << block_bits) - 1) >> block_bits;
}

}  // namespace ampsim::amp
