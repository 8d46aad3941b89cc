#include "amp/storage/segments/column_reader.hpp"

#include <functional>
#include <numeric>

namespace ampsim::amp {
namespace {

Layout layout_of(const ArrayEntry& array) {
  if ((array.flags & kFloatElements) != 0) return Layout::Float;
  switch (array.element_bytes) {
    case 1: return Layout::Int8;
    case 2: return Layout::Int16;
    case 4: return Layout::Int32;
    case 8: return Layout::Int64;
    default: return Layout::Int128;
  }
}

}  // namespace

Vector unverified_numbers(const FileReader& file, const ArrayEntry& array) {
  return {layout_of(array), file.unverified<std::byte>(array), {array.min, array.max}};
}

ColumnReader::ColumnReader(FileReader& file, uint32_t column)
    : file_(&file),
      values_array_(file.find(ArrayRole::Values, column)),
      nulls_array_(file.find(ArrayRole::Nulls, column)),
      bounds_array_(file.find(ArrayRole::BlockBounds, column)),
      text_array_(file.find(ArrayRole::TextBytes, column)) {
  if (nulls_array_ != nullptr) nulls_ = file.unverified<uint8_t>(*nulls_array_);
  if (text_array_ == nullptr) {
    values_ = unverified_numbers(file, file.require(ArrayRole::Values, column)).with_nulls(nulls_);
    return;
  }
  offsets_array_ = &file.require(ArrayRole::TextOffsets, column);
  const TextPool::Traits traits{.ascii = (text_array_->flags & kAsciiText) != 0,
                                .dictionary = values_array_ != nullptr};
  pool_ = std::make_shared<const TextPool>(file.unverified<uint32_t>(*offsets_array_),
                                           file.unverified<char>(*text_array_), traits);
  if (traits.dictionary) {
    values_ = Vector::of_text(pool_, unverified_numbers(file, *values_array_)).with_nulls(nulls_);
  }
}

Vector ColumnReader::slice(size_t first, size_t count) {
  verify_pool();
  if (values_array_ != nullptr) file_->verify(*values_array_, first, count);
  if (nulls_array_ != nullptr) file_->verify(*nulls_array_, first, count);
  if (values_array_ != nullptr) return values_.slice(first, count);
  const Vector text = Vector::of_text(pool_, Vector(consecutive_rows(first, count)));
  return nulls_.empty() ? text : text.with_nulls(nulls_.slice(first, count));
}

Vector ColumnReader::select(const Selection& rows) {
  if (values_array_ != nullptr) file_->verify(*values_array_, rows);
  if (nulls_array_ != nullptr) file_->verify(*nulls_array_, rows);
  if (values_array_ == nullptr) return select_plain_text(rows);
  verify_pool();
  return values_.select(rows);
}

Vector ColumnReader::select_plain_text(const Selection& rows) {
  const Buffer<uint32_t>& offsets = pool_->offsets();
  TextPoolBuilder copy;
  for (const uint32_t row : rows) {
    file_->verify(*offsets_array_, row, 2);
    file_->verify(*text_array_, offsets[row], offsets[row + 1] - offsets[row]);
    copy.add((*pool_)[row]);
  }
  const Vector text = Vector::of_text(copy.finish());
  return nulls_.empty() ? text : text.with_nulls(gather(nulls_.data(), rows));
}

bool ColumnReader::may_hold(Range wanted, std::optional<size_t> block) {
  if (pool_ || values_.layout() > Layout::Int64) return true;
  const Range held = block && bounds_array_ != nullptr ? file_->read<Range>(*bounds_array_)[*block]
                                                       : values_.range();
  return held.min <= wanted.max && wanted.min <= held.max;
}

std::optional<std::vector<size_t>> ColumnReader::blocks_with_extreme(bool greatest) {
  if (bounds_array_ == nullptr) return std::nullopt;
  const int64_t Range::*end = greatest ? &Range::max : &Range::min;
  const Buffer<Range> bounds = file_->read<Range>(*bounds_array_);
  const Range all =
      std::accumulate(bounds.begin(), bounds.end(), bounds[0], std::mem_fn(&Range::joined));
  std::vector<size_t> blocks;
  for (size_t block = 0; block < bounds.size(); ++block) {
    if (bounds[block].*end != all.*end) continue;
    blocks.push_back(block);
    // A NULL repeats a neighbour, so a block may owe its bound to the one beside it.
    if (nulls_array_ == nullptr) break;
  }
  return blocks;
}

void ColumnReader::verify_pool() {
  if (!pool_ || pool_verified_) return;
  file_->verify(*offsets_array_);
  file_->verify(*text_array_);
  pool_verified_ = true;
}

}  // namespace ampsim::amp
