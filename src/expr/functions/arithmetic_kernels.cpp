#include "expr/functions/arithmetic_kernels.hpp"

#include <cmath>

#include "core/kernel.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/values/decimal.hpp"

namespace ampsim::expr {
namespace {

std::optional<Int128> sole_value(const Vector& values) {
  if (values.layout() == Layout::Int128 || values.range().min != values.range().max) return {};
  return values.range().min;
}

// With a constant operand, the other is read in its own narrow layout.
std::optional<Vector> combine_fast(Operation operation, const Call& call) {
  const Limits limits = limits_of(call.type);
  const Vector& left = call.arguments[0];
  const Vector& right = call.arguments[1];
  const bool right_is_constant = sole_value(right).has_value();
  const std::optional<Int128> constant = sole_value(right_is_constant ? right : left);
  if (!constant) return combine_unchecked(operation, left, right, limits);
  const Vector& varying = right_is_constant ? left : right;
  if (operation == Operation::Multiply) return transform_unchecked(varying, *constant, 0, limits);
  if (operation == Operation::Add) return transform_unchecked(varying, 1, *constant, limits);
  return right_is_constant ? transform_unchecked(varying, 1, -*constant, limits)
                           : transform_unchecked(varying, -1, *constant, limits);
}

Int128 or_overflow(const std::optional<Int128>& result, const Type& type) {
  if (!result) fail_overflow(type);
  return *result;
}

template <class Number>
Number nonzero(Number divisor) {
  if (divisor == 0) fail_division_by_zero();
  return divisor;
}

// No processor divides integers in vectors. For 32 bits, a FLOAT quotient truncates exactly.
AMPSIM_KERNEL void divide_32_bits(const int32_t* dividends, const int32_t* divisors, bool remainder,
                                  int32_t* __restrict results, size_t count) {
  for (size_t row = 0; row < count; ++row) {
    const auto quotient = static_cast<int32_t>(static_cast<double>(dividends[row]) / divisors[row]);
    results[row] = remainder ? dividends[row] - quotient * divisors[row] : quotient;
  }
}

bool lies_within(const Vector& values, Range range) {
  return values.layout() != Layout::Int128 && values.range().min >= range.min &&
         values.range().max <= range.max;
}

Vector tightened_towards(const Vector& values, Range range) {
  return lies_within(values, range) ? values : values.with_tight_range();
}

Vector divide_integers(const Call& call, bool remainder) {
  constexpr Range kDividends{INT32_MIN, INT32_MAX};
  constexpr Range kDivisors{1, INT32_MAX};
  const Vector dividends = tightened_towards(call.arguments[0], kDividends);
  const Vector divisors = tightened_towards(call.arguments[1], kDivisors);
  if (lies_within(dividends, kDividends) && lies_within(divisors, kDivisors)) {
    Buffer<int32_t> results(call.rows);
    divide_32_bits(dividends.elements<int32_t>().data(), divisors.elements<int32_t>().data(),
                   remainder, results.data(), call.rows);
    return Vector(results).with_tight_range();
  }
  // The least BIGINT divided by -1 would trap in 64 bits.
  constexpr Range kSafe{INT64_MIN + 1, INT64_MAX};
  if (lies_within(dividends, kSafe) && lies_within(divisors, kSafe)) {
    return map_rows(call, [&](int64_t dividend, int64_t divisor) {
      return remainder ? dividend % nonzero(divisor) : dividend / nonzero(divisor);
    });
  }
  return map_rows(call, [&](Int128 dividend, Int128 divisor) {
    return remainder ? dividend % nonzero(divisor) : dividend / nonzero(divisor);
  });
}

enum class FloatOperation : uint8_t { Add, Subtract, Multiply, Divide };

AMPSIM_KERNEL void compute_floats(FloatOperation operation, const double* left, const double* right,
                                  double* __restrict results, size_t count) {
  switch (operation) {
    case FloatOperation::Add:
      for (size_t row = 0; row < count; ++row) results[row] = left[row] + right[row];
      break;
    case FloatOperation::Subtract:
      for (size_t row = 0; row < count; ++row) results[row] = left[row] - right[row];
      break;
    case FloatOperation::Multiply:
      for (size_t row = 0; row < count; ++row) results[row] = left[row] * right[row];
      break;
    case FloatOperation::Divide:
      for (size_t row = 0; row < count; ++row) results[row] = left[row] / right[row];
      break;
  }
}

Vector checked_floats(FloatOperation operation, const Call& call) {
  const double* right = call.arguments[1].data<double>();
  Buffer<double> results(call.rows);
  compute_floats(operation, call.arguments[0].data<double>(), right, results.data(), call.rows);
  if (all_finite(results)) return Vector(results);
  for (size_t row = 0; row < call.rows; ++row) {
    if (call.is_null(row)) {
      results[row] = 0;
    } else if (operation == FloatOperation::Divide) {
      nonzero(right[row]);
    }
  }
  return checked_result(Vector(results), call.type);
}

}  // namespace

Vector combine_exact(Operation operation, const Call& call) {
  const int dropped_digits =
      operation == Operation::Multiply
          ? call.argument_types[0].scale + call.argument_types[1].scale - call.type.scale
          : 0;
  if (dropped_digits > 0) {
    return map_rows(call, [&](Int128 left, Int128 right) {
      return or_overflow(shifted_product(left, right, dropped_digits, call.options.rounding),
                         call.type);
    });
  }
  if (std::optional<Vector> results = combine_fast(operation, call)) return std::move(*results);
  return map_rows(call, [&](Int128 left, Int128 right) {
    return or_overflow(combine_checked(operation, left, right), call.type);
  });
}

Vector negate_exact(const Call& call) {
  if (auto results = transform_unchecked(call.arguments[0], -1, 0, limits_of(call.type)))
    return *results;
  return map_rows(call, [](Int128 number) { return -number; });
}

Vector divide_exact(const Call& call) {
  if (call.type.is_integer()) return divide_integers(call, false);
  const int shift = call.type.scale - call.argument_types[0].scale + call.argument_types[1].scale;
  if (has_room_for_digits(call.arguments[0], shift) && has_room_for_digits(call.arguments[1], 0)) {
    const auto factor = static_cast<int64_t>(kPowersOfTen[shift]);
    return map_rows(call, [&](int64_t dividend, int64_t divisor) {
      return rounded_quotient(dividend * factor, nonzero(divisor), call.options.rounding);
    });
  }
  return map_rows(call, [&](Int128 dividend, Int128 divisor) {
    return or_overflow(shifted_quotient(dividend, shift, nonzero(divisor), call.options.rounding),
                       call.type);
  });
}

Vector remainder_exact(const Call& call) {
  return divide_integers(call, true);
}

Vector combine_floats(Operation operation, const Call& call) {
  return checked_floats(operation == Operation::Add        ? FloatOperation::Add
                        : operation == Operation::Subtract ? FloatOperation::Subtract
                                                           : FloatOperation::Multiply,
                        call);
}

Vector divide_floats(const Call& call) {
  return checked_floats(FloatOperation::Divide, call);
}

void fail_division_by_zero() {
  fail(ErrorCode::DivisionByZero, "Invalid calculation: division by zero.");
}

}  // namespace ampsim::expr
