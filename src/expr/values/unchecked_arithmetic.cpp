#include "expr/values/unchecked_arithmetic.hpp"

#include "core/kernel.hpp"

namespace ampsim::expr {
namespace {

template <class In, class Out>
AMPSIM_KERNEL void combine(Operation operation, const In* left, const In* right,
                           Out* __restrict results, size_t count) {
  switch (operation) {
    case Operation::Add:
      for (size_t row = 0; row < count; ++row) results[row] = Out{left[row]} + right[row];
      break;
    case Operation::Subtract:
      for (size_t row = 0; row < count; ++row) results[row] = Out{left[row]} - right[row];
      break;
    case Operation::Multiply:
      for (size_t row = 0; row < count; ++row) results[row] = Out{left[row]} * right[row];
      break;
  }
}

// Unsigned, because only the results are known to fit, not the steps towards them.
template <class In, class Unsigned>
AMPSIM_KERNEL void transform(const In* values, Unsigned factor, Unsigned offset,
                             Unsigned* __restrict results, size_t count) {
  for (size_t row = 0; row < count; ++row) {
    results[row] = static_cast<Unsigned>(values[row]) * factor + offset;
  }
}

template <class In, class Out>
Vector combine_as(Operation operation, const Vector& left, const Vector& right, Range range) {
  Buffer<Out> results(left.size());
  combine(operation, left.elements<In>().data(), right.elements<In>().data(), results.data(),
          results.size());
  return Vector(results, range);
}

template <class Unsigned>
Vector transform_as(const Vector& values, Int128 factor, Int128 offset, Range range) {
  Buffer<Unsigned> results(values.size());
  values.visit_narrow([&](const auto* elements) {
    transform(elements, static_cast<Unsigned>(factor), static_cast<Unsigned>(offset),
              results.data(), results.size());
  });
  return Vector(results, range);
}

bool fits_32_bits(Range range) {
  return range.min >= INT32_MIN && range.max <= INT32_MAX;
}

std::optional<Limits> limits_of(const Vector& values) {
  if (values.layout() == Layout::Int128) return {};
  return Limits{values.range().min, values.range().max};
}

std::optional<Range> proven(const std::optional<Limits>& results, const Limits& limits) {
  if (!results || !limits.contain(*results) || !kLimitsOf64Bits.contain(*results)) return {};
  return Range{static_cast<int64_t>(results->min), static_cast<int64_t>(results->max)};
}

std::optional<Limits> after(Operation operation, const std::optional<Limits>& left,
                            const std::optional<Limits>& right) {
  return left && right ? limits_after(operation, *left, *right) : std::nullopt;
}

std::optional<Vector> combine_by_range(Operation operation, const Vector& left, const Vector& right,
                                       const Limits& limits) {
  const auto range = proven(after(operation, limits_of(left), limits_of(right)), limits);
  if (!range) return {};
  if (!fits_32_bits(left.range()) || !fits_32_bits(right.range())) {
    return combine_as<int64_t, int64_t>(operation, left, right, *range);
  }
  if (fits_32_bits(*range)) return combine_as<int32_t, int32_t>(operation, left, right, *range);
  return left.layout() == Layout::Int64 && right.layout() == Layout::Int64
             ? combine_as<int64_t, int64_t>(operation, left, right, *range)
             : combine_as<int32_t, int64_t>(operation, left, right, *range);
}

std::optional<Vector> transform_by_range(const Vector& values, Int128 factor, Int128 offset,
                                         const Limits& limits) {
  const auto products = after(Operation::Multiply, limits_of(values), Limits{factor, factor});
  const auto range = proven(after(Operation::Add, products, Limits{offset, offset}), limits);
  if (!range) return {};
  if (factor == 1 && offset == 0) return values.with_nulls({});
  return fits_32_bits(*range) ? transform_as<uint32_t>(values, factor, offset, *range)
                              : transform_as<uint64_t>(values, factor, offset, *range);
}

}  // namespace

std::optional<Limits> limits_after(Operation operation, const Limits& left, const Limits& right) {
  std::optional<Limits> limits;
  for (const Int128 first : {left.min, left.max}) {
    for (const Int128 second : {right.min, right.max}) {
      const std::optional<Int128> corner = combine_checked(operation, first, second);
      if (!corner) return {};
      limits = limits ? Limits{std::min(limits->min, *corner), std::max(limits->max, *corner)}
                      : Limits{*corner, *corner};
    }
  }
  return limits;
}

std::optional<Vector> combine_unchecked(Operation operation, const Vector& left,
                                        const Vector& right, const Limits& limits) {
  if (auto results = combine_by_range(operation, left, right, limits)) return results;
  return combine_by_range(operation, left.with_tight_range(), right.with_tight_range(), limits);
}

std::optional<Vector> transform_unchecked(const Vector& values, Int128 factor, Int128 offset,
                                          const Limits& limits) {
  if (auto results = transform_by_range(values, factor, offset, limits)) return results;
  return transform_by_range(values.with_tight_range(), factor, offset, limits);
}

}  // namespace ampsim::expr
