#include "plans/operations.hpp"

namespace ampsim::plans {

Type AggregateCall::result_type() const {
  switch (function) {
    case AggregateFunction::CountRows:
    case AggregateFunction::Count: return kBigInt;
    case AggregateFunction::Sum:
      return argument.type == kFloat ? kFloat
                                     : Type::decimal(kMaxDecimalDigits, argument.type.scale);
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
