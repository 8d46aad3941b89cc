#include "core/selection.hpp"

#include "core/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/selection.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ampsim::HWY_NAMESPACE {

// Compilers do not turn a loop into the compress instruction, so this one is written out.
size_t compress_rows(const uint8_t* flags, size_t count, uint32_t wanted, uint32_t* rows) {
  namespace simd = hwy::HWY_NAMESPACE;
  const simd::CappedTag<uint32_t, kBufferPadding / sizeof(uint32_t)> lanes;
  const simd::Rebind<uint8_t, decltype(lanes)> flag_lanes;
  const size_t width = simd::Lanes(lanes);
  auto numbers = simd::Iota(lanes, 0);
  size_t found = 0;
  size_t row = 0;
  for (; row + width <= count; row += width) {
    const auto widened = simd::PromoteTo(lanes, simd::LoadU(flag_lanes, flags + row));
    const auto chosen = simd::Eq(widened, simd::Set(lanes, wanted));
    simd::StoreU(simd::Compress(numbers, chosen), lanes, rows + found);
    found += simd::CountTrue(lanes, chosen);
    numbers = simd::Add(numbers, simd::Set(lanes, static_cast<uint32_t>(width)));
  }
  for (; row < count; ++row) {
    rows[found] = static_cast<uint32_t>(row);
    found += flags[row] == wanted;
  }
  return found;
}

}  // namespace ampsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ampsim {
namespace {

HWY_EXPORT(compress_rows);

Selection rows_where(const uint8_t* flags, size_t count, uint32_t wanted) {
  Selection rows(count);
  rows.shrink(HWY_DYNAMIC_DISPATCH(compress_rows)(flags, count, wanted, rows.data()));
  return rows;
}

AMPSIM_KERNEL void count_upwards(uint32_t* rows, uint32_t first, size_t count) {
  for (size_t index = 0; index < count; ++index) rows[index] = first++;
}

AMPSIM_KERNEL size_t sum_flags(const uint8_t* flags, size_t count) {
  uint32_t sum = 0;
  for (size_t row = 0; row < count; ++row) sum += flags[row];
  return sum;
}

}  // namespace

Selection consecutive_rows(size_t first, size_t count) {
  Selection rows(count);
  count_upwards(rows.data(), static_cast<uint32_t>(first), count);
  return rows;
}

Selection rows_with_flag(const uint8_t* flags, size_t count) {
  return rows_where(flags, count, 1);
}

Selection rows_without_flag(const uint8_t* flags, size_t count) {
  return rows_where(flags, count, 0);
}

size_t count_flags(const uint8_t* flags, size_t count) {
  return sum_flags(flags, count);
}

}  // namespace ampsim
#endif
