#include "amp/operators/rows.hpp"

#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

AMPSIM_KERNEL void flag_equal(const uint32_t* numbers, uint32_t wanted, uint8_t* __restrict flags,
                              size_t count) {
  for (size_t row = 0; row < count; ++row) flags[row] = numbers[row] == wanted;
}

Flags equal_to(const Selection& numbers, uint32_t wanted) {
  Flags flags(numbers.size());
  flag_equal(numbers.data(), wanted, flags.data(), numbers.size());
  return flags;
}

}  // namespace

Selection positions_of(const Selection& numbers, uint32_t wanted) {
  return rows_with_flag(equal_to(numbers, wanted).data(), numbers.size());
}

Selection positions_without(const Selection& numbers, uint32_t unwanted) {
  return rows_without_flag(equal_to(numbers, unwanted).data(), numbers.size());
}

void set_flags(const Selection& rows, Flags& flags) {
  uint8_t* __restrict flag = flags.data();
  for (const uint32_t row : rows) flag[row] = 1;
}

std::vector<Vector> all_columns(const Batch& batch) {
  std::vector<Vector> columns;
  columns.reserve(batch.width());
  for (size_t index = 0; index < batch.width(); ++index) columns.push_back(batch.column(index));
  return columns;
}

Vector select_or_null(const Vector& values, const Selection& rows) {
  const Flags missing = equal_to(rows, kNoRow);
  if (count_flags(missing.data(), missing.size()) == 0) return values.select(rows);
  Selection present(rows.size());
  std::replace_copy(rows.begin(), rows.end(), present.begin(), kNoRow, 0U);
  const Vector selected = values.select(present);
  return selected.with_nulls(either_null(selected.nulls(), missing));
}

}  // namespace ampsim::amp
