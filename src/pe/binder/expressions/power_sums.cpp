#include "pe/binder/expressions/power_sums.hpp"

#include <algorithm>

#include "pe/binder/trees/build.hpp"

namespace ampsim::pe::binder {
namespace {

// For one row's product. The other ten of the 38 are for the number of rows.
constexpr int kProductDigits = 28;
constexpr int kIntegerDigits = 10;

int64_t binomial(int whole, int part) {
  return part == 0 ? 1 : binomial(whole, part - 1) * (whole - part + 1) / part;
}

Expression times_powers(Expression product, const Expressions& factors, PowerSums::Powers powers) {
  for (size_t index = 0; index < factors.size(); ++index) {
    for (int power = 0; power < powers[index]; ++power) {
      product = call("*", std::move(product), factors[index]);
    }
  }
  return product;
}

Expression has_at_most(int digits, const Expression& value) {
  int64_t limit = 1;
  for (int digit = value.type.scale; digit < digits; ++digit) limit *= 10;
  return expr::make_and(
      {call(">", value, expr::make_integer(-limit)), call("<", value, expr::make_integer(limit))});
}

}  // namespace

PowerSums::PowerSums(const Expressions& arguments, const Aggregator& aggregator, int degree)
    : aggregator_(aggregator) {
  const int digits = kProductDigits / degree;
  Expressions present;
  Expressions fitting;
  for (const Expression& argument : arguments) {
    present.push_back(call("is_not_null", argument));
    const Type& type = argument.type;
    if (!type.is_integer() && !(type.is_decimal() && type.scale <= digits)) continue;
    const bool fits =
        type.is_decimal() ? type.precision <= digits : type != kBigInt && kIntegerDigits <= digits;
    always_fits_ = always_fits_ && fits;
    fitting.push_back(fits ? present.back() : has_at_most(digits, argument));
  }
  for (const Expression& argument : arguments) {
    floats_.push_back(cast_to(argument, kFloat));
    if (arguments.size() > 1) floats_.back() = only_if(expr::make_and(present), floats_.back());
    if (fitting.size() < arguments.size()) continue;
    exact_.push_back(cast_to(only_if(expr::make_and(fitting), argument),
                             Type::decimal(kMaxDecimalDigits, argument.type.scale)));
  }
}

Expression PowerSums::of(Powers powers) const {
  if (exact_.empty()) return cast_to(sum(floats_, powers), kFloat);
  Expression exact = cast_to(exact_sum(powers), kFloat);
  if (always_fits_) return exact;
  return call("case", call("=", count(exact_), count(floats_)), std::move(exact),
              cast_to(sum(floats_, powers), kFloat));
}

Expression PowerSums::count(const Expressions& variables) const {
  return cast_to(aggregator_.aggregate({plans::AggregateFunction::Count, variables.front()}),
                 Type::decimal(kMaxDecimalDigits, 0));
}

Expression PowerSums::sum(const Expressions& variables, Powers powers) const {
  if (powers == Powers{}) return count(variables);
  const size_t first = powers[0] > 0 ? 0 : 1;
  --powers[first];
  return aggregator_.aggregate(
      {plans::AggregateFunction::Sum, times_powers(variables[first], variables, powers)});
}

// By the binomial theorem.
Expression PowerSums::exact_sum(Powers powers) const {
  Expressions shifts;
  for (size_t index = 0; index < exact_.size(); ++index) {
    Powers first_power{};
    first_power[index] = 1;
    shifts.push_back(call("negate", call("/", sum(exact_, first_power), count(exact_))));
  }
  Expression total = expr::make_integer(0);
  for (int first = 0; first <= powers[0]; ++first) {
    for (int second = 0; second <= powers[1]; ++second) {
      const int64_t ways = binomial(powers[0], first) * binomial(powers[1], second);
      Expression term = call("*", sum(exact_, {first, second}), expr::make_integer(ways));
      total = call("+", std::move(total),
                   times_powers(std::move(term), shifts, {powers[0] - first, powers[1] - second}));
    }
  }
  return total;
}

}  // namespace ampsim::pe::binder
