#include "expr/functions/per_row.hpp"

#include <cmath>

#include "core/kernel.hpp"
#include "core/text.hpp"
#include "expr/values/limits.hpp"

namespace ampsim::expr {

namespace {

AMPSIM_KERNEL size_t count_finite(const double* numbers, size_t count) {
  size_t finite = 0;
  for (size_t row = 0; row < count; ++row) {
    finite += std::abs(numbers[row]) <= std::numeric_limits<double>::max();
  }
  return finite;
}

}  // namespace

bool all_finite(const Buffer<double>& numbers) {
  return count_finite(numbers.data(), numbers.size()) == numbers.size();
}

void fail_overflow(const Type& type) {
  if (type.id == TypeId::Interval) {
    fail(ErrorCode::IntervalOverflow, "Interval field overflow: a result does not fit {}.",
         type.name());
  }
  if (type.is_numeric()) {
    fail(ErrorCode::NumericOverflow,
         "Numeric overflow occurred during computation: a result does not fit {}.", type.name());
  }
  fail(ErrorCode::InvalidDate, "Invalid date: a result lies outside the years 1 to 9999.");
}

// The element of a NULL row is 0 here, which every type holds.
Vector checked_result(const Vector& values, const Type& type) {
  if (values.is_text() || values.size() == 0) return values;
  if (values.layout() == Layout::Float) {
    if (all_finite(values.elements<double>())) return values;
    for (const double number : values.elements<double>()) {
      if (std::isinf(number)) fail_overflow(type);
      if (std::isnan(number))
        fail(ErrorCode::BadArgument, "An argument is outside its function's domain.");
    }
    return values;
  }
  Vector measured = values.with_tight_range();
  Limits extent{measured.range().min, measured.range().max};
  if (measured.layout() == Layout::Int128) {
    const Int128* first = measured.data<Int128>();
    const auto [least, greatest] = std::minmax_element(first, first + measured.size());
    extent = {*least, *greatest};
  }
  if (!limits_of(type).contain(extent)) fail_overflow(type);
  return measured;
}

void check_text_length(std::string_view text) {
  if (text.size() <= kMaxTextLength || count_characters(text) <= kMaxTextLength) return;
  fail(ErrorCode::Truncation, "A result is longer than {} characters.", kMaxTextLength);
}

}  // namespace ampsim::expr
