#pragma once

#include <array>

#include "pe/binder/expressions/aggregates.hpp"

namespace ampsim::pe::binder {

// Sums of powers of one or two arguments, over the rows that have all of them, as FLOAT. They are
// taken about some origin, the same for all, so they serve only formulas that no shift changes.
//
// About zero, the squares of large values drown their spread. So exact numbers are summed exactly
// and then moved to an origin near their mean, wherever 38 digits have room for that.
class PowerSums {
 public:
  using Powers = std::array<int, 2>;

  // `degree` is the highest total power that will be asked for.
  PowerSums(const Expressions& arguments, const Aggregator& aggregator, int degree);

  Expression of(Powers powers) const;

 private:
  Expression sum(const Expressions& variables, Powers powers) const;
  Expression count(const Expressions& variables) const;
  Expression exact_sum(Powers powers) const;

  const Aggregator& aggregator_;
  Expressions floats_;
  Expressions exact_;  // NULL in a row with a value that is too large. Empty if none can be exact.
  bool always_fits_ = true;
};

}  // namespace ampsim::pe::binder
