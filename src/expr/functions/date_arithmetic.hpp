#pragma once

#include "expr/functions/registry.hpp"
#include "expr/values/calendar.hpp"

// The operators + - * / on dates, times and intervals.
namespace ampsim::expr {

// False also where a DATE stands for its integer, as in `d / 100`.
bool is_date_arithmetic(const Expression& call);
Expression type_date_arithmetic(Expression call);

// Null where plain arithmetic on the held values gives the result.
Kernel date_kernel_for(const Expression& call);

// A day that the new month lacks becomes its last day, or fails.
enum class MissingDay : uint8_t { Clamp, Fail };
int32_t add_months(int32_t date, int64_t months, MissingDay missing_day);

// Applies `change` to the date in a value of a DATE or TIMESTAMP, keeping any time of day.
template <class Change>
int64_t change_date(int64_t value, const Type& type, Change change) {
  if (type.id == TypeId::Date) return change(static_cast<int32_t>(value));
  return change(date_of(value)) * kMicrosPerDay + time_of(value);
}

}  // namespace ampsim::expr
