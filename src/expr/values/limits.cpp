#include "expr/values/limits.hpp"

#include "expr/values/calendar.hpp"
#include "expr/values/decimal.hpp"

namespace ampsim::expr {
namespace {

Limits below(Int128 bound) {
  return {1 - bound, bound - 1};
}

}  // namespace

Limits limits_of(const Type& type) {
  switch (type.id) {
    case TypeId::Boolean: return {0, 1};
    case TypeId::ByteInt: return {INT8_MIN, INT8_MAX};
    case TypeId::SmallInt: return {INT16_MIN, INT16_MAX};
    case TypeId::Integer: return {INT32_MIN, INT32_MAX};
    case TypeId::Decimal:
    case TypeId::Number: return below(kPowersOfTen[whole_digits(type) + type.scale]);
    case TypeId::Date: return {kFirstDate, kLastDate};
    case TypeId::Time: return {0, kMicrosPerDay - 1};
    case TypeId::Timestamp:
      return {Int128{kFirstDate} * kMicrosPerDay, Int128{kLastDate + 1} * kMicrosPerDay - 1};
    case TypeId::Interval: return below(kPowersOfTen[type.precision] * unit_of(type.first_field));
    default: return kLimitsOf64Bits;
  }
}

int whole_digits(const Type& type) {
  switch (type.id) {
    case TypeId::ByteInt: return 3;
    case TypeId::SmallInt: return 5;
    case TypeId::Integer: return 10;
    case TypeId::BigInt: return 19;
    default: return (type.precision == 0 ? kMaxDecimalDigits : type.precision) - type.scale;
  }
}

}  // namespace ampsim::expr
