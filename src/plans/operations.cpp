#include "plans/operations.hpp"

namespace ampsim::plans {
namespace {

constexpr uint8_t kMaxIntervalPrecision = 4;

Type sum_type(Type summed) {
  if (summed.id == TypeId::Float) return summed;
  if (summed.id != TypeId::Interval) return Type::decimal(kMaxDecimalDigits, summed.scale);
  summed.precision = kMaxIntervalPrecision;
  return summed;
}

}  // namespace

Type AggregateCall::result_type() const {
  switch (function) {
    case AggregateFunction::CountRows:
    case AggregateFunction::Count: return kBigInt;
    case AggregateFunction::Sum: return sum_type(argument.type);
    case AggregateFunction::Min:
    case AggregateFunction::Max: break;
  }
  return argument.type;
}

Type WindowCall::result_type() const {
  switch (function) {
    case WindowFunction::Aggregate: return aggregate.result_type();
    case WindowFunction::FirstValue:
    case WindowFunction::LastValue: return aggregate.argument.type;
    default: return kBigInt;
  }
}

}  // namespace ampsim::plans
