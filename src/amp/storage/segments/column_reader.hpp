#pragma once

#include <optional>

#include "amp/storage/files/file_reader.hpp"
#include "core/vector.hpp"

namespace ampsim::amp {

// An array of numbers as it lies in the file, not yet verified.
Vector unverified_numbers(const FileReader& file, const ArrayEntry& array);

// One column of an open file, which must outlive it. All its text vectors share one pool.
class ColumnReader {
 public:
  ColumnReader(FileReader& file, uint32_t column);

  size_t text_bytes() const { return pool_ ? pool_->bytes().size() : 0; }

  // Without a copy. The first call verifies all of the column's text, as whoever gets the vector
  // may read its whole pool.
  Vector slice(size_t first, size_t count);

  // A copy, at a cost that does not grow with the segment.
  Vector select(const Selection& rows);

  // False only if the segment, or one block of kBoundsBlockRows, has no integer within the range.
  bool may_hold(Range wanted, std::optional<size_t> block = std::nullopt);

  // Blocks among which the least or greatest value is. Nothing if the file does not tell.
  std::optional<std::vector<size_t>> blocks_with_extreme(bool greatest);

 private:
  void verify_pool();
  Vector select_plain_text(const Selection& rows);

  FileReader* file_;
  // Each null if the column has no such array.
  const ArrayEntry* values_array_;
  const ArrayEntry* nulls_array_;
  const ArrayEntry* bounds_array_;
  const ArrayEntry* offsets_array_ = nullptr;
  const ArrayEntry* text_array_;

  Vector values_;
  Flags nulls_;
  TextPoolPointer pool_;
  bool pool_verified_ = false;
};

}  // namespace ampsim::amp
