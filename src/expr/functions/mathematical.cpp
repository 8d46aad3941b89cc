#include <cmath>
#include <numbers>

#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/decimal.hpp"
#include "expr/values/limits.hpp"

namespace ampsim::expr {
namespace {

constexpr ErrorCode kBadSquareRoot{2603};
constexpr ErrorCode kBadLog{2604};
constexpr ErrorCode kBadNaturalLog{2605};

double require(bool valid, double argument, ErrorCode code, std::string_view function) {
  if (!valid) fail(code, "Bad argument for {}: {}.", function, argument);
  return argument;
}

double power(double base, double exponent) {
  const double result = exponent == 2 ? base * base : std::pow(base, exponent);
  if (std::isnan(result) || (base == 0 && exponent < 0)) {
    fail(ErrorCode::BadArgument, "Bad argument for **: {} ** {}.", base, exponent);
  }
  return result;
}

Vector absolute(const Call& call) {
  if (call.type.id == TypeId::Float)
    return map_rows(call, [](double number) { return std::abs(number); });
  if (call.arguments[0].layout() < Layout::Int64) {
    return map_rows(call, [](int64_t number) { return std::abs(number); });
  }
  return map_rows(call, [](Int128 number) { return number < 0 ? -number : number; });
}

Expression type_absolute(Expression call) {
  if (call.arguments[0].type.id != TypeId::Interval) convert_argument(call, 0, Takes::Number);
  call.type = call.arguments[0].type;
  call.type.id = std::max(call.type.id, TypeId::Integer);
  return call;
}

enum class Direction : uint8_t { Nearest, TowardsZero, Down, Up };

// The scale stays, and a DECIMAL gains a digit for the carry.
Expression type_rounding(Expression call) {
  const TypeId id = call.arguments[0].type.id;
  const bool dated = id == TypeId::Date || id == TypeId::Timestamp;
  if (dated && (call.is_call("round") || call.is_call("trunc"))) {
    return make_call(call.name + "_date", std::move(call.arguments));
  }
  convert_argument(call, 0, Takes::Number);
  if (call.arguments.size() > 1) convert_argument(call, 1, Takes::Integer);
  call.type = call.arguments[0].type;
  call.type.id = std::max(call.type.id, TypeId::Integer);
  if (call.type.id == TypeId::Number) call.type.precision = 0;
  if (call.type.id == TypeId::Decimal && call.type.precision < kMaxDecimalDigits &&
      !call.is_call("trunc")) {
    ++call.type.precision;
  }
  return call;
}

template <class Number>
Number round_to_unit(Number number, Number unit, Direction direction) {
  const Number rest = number % unit;
  const Number size = rest < 0 ? -rest : rest;
  const bool away = direction == Direction::Nearest ? size >= unit - size
                    : direction == Direction::Up    ? rest > 0
                                                    : direction == Direction::Down && rest < 0;
  return number - rest + away * (rest < 0 ? -unit : unit);
}

Int128 round_exact(Int128 number, Int128 dropped_digits, Direction direction) {
  if (dropped_digits <= 0) return number;
  if (dropped_digits > kMaxDecimalDigits) return 0;
  return round_to_unit(number, kPowersOfTen[static_cast<size_t>(dropped_digits)], direction);
}

// Half away from zero, for a number below 2^53. Unlike std::round, it needs no call.
double nearest_whole(double number) {
  const auto whole = static_cast<double>(static_cast<int64_t>(number));
  return whole + std::copysign(std::abs(number - whole) >= 0.5, number);
}

// `unit` is 10 to the size of `places`.
double round_float(double number, int64_t places, double unit, Direction direction) {
  if (direction == Direction::Down) return std::floor(number);
  if (direction == Direction::Up) return std::ceil(number);
  const double scaled = places < 0 ? number / unit : number * unit;
  if (!(std::abs(scaled) < kLargestExactFloat)) return number;
  const auto unscaled = [&](double whole) {
    return whole == 0 ? 0 : places < 0 ? whole * unit : whole / unit;
  };
  const double nearest = unscaled(nearest_whole(scaled));
  // 0.29 * 100 is a hair under 29, yet 0.29 has nothing to cut off.
  return direction == Direction::Nearest || nearest == number ? nearest
                                                              : unscaled(std::trunc(scaled));
}

template <Direction kDirection>
Vector rounded(const Call& call) {
  using Places = std::optional<int64_t>;
  if (call.type.id == TypeId::Float) {
    int64_t latest = 0;
    double unit = 1;
    return map_rows(call, [&](double number, Places places) {
      if (std::exchange(latest, places.value_or(0)) != places.value_or(0)) {
        unit = std::pow(10.0, std::abs(static_cast<double>(latest)));
      }
      return round_float(number, latest, unit, kDirection);
    });
  }
  constexpr int kMostNarrowDigits = 18;
  const Range given = call.arguments.size() > 1 ? call.arguments[1].range() : Range{0, 0};
  const Int128 dropped = Int128{call.type.scale} - given.min;
  if (given.min == given.max && dropped >= 0 && dropped <= kMostNarrowDigits &&
      has_room_for_digits(call.arguments[0], 0)) {
    return map_rows(call, [unit = static_cast<int64_t>(kPowersOfTen[dropped])](int64_t number) {
      return round_to_unit(number, unit, kDirection);
    });
  }
  return map_rows(call, [&](Int128 number, Places places) {
    return round_exact(number, Int128{call.type.scale} - places.value_or(0), kDirection);
  });
}

int64_t width_bucket(double value, double low, double high, int64_t buckets) {
  if (buckets < 1 || buckets >= INT32_MAX || low == high) {
    fail(ErrorCode::BadArgument,
         "WIDTH_BUCKET needs two different bounds and at least one bucket.");
  }
  const auto count = static_cast<double>(buckets);
  return static_cast<int64_t>(
             std::clamp(std::floor((value - low) * count / (high - low)), -1.0, count)) +
         1;
}

template <double (*kFunction)(double)>
Function of_float(std::string_view names) {
  return {names,
          {Takes::Float},
          returns(kFloat),
          per_row([](double number) { return kFunction(number); }),
          kCanFail};
}

double square_root(double x) {
  return std::sqrt(require(x >= 0, x, kBadSquareRoot, "SQRT"));
}
double common_log(double x) {
  return std::log10(require(x > 0, x, kBadLog, "LOG"));
}
double natural_log(double x) {
  return std::log(require(x > 0, x, kBadNaturalLog, "LN"));
}
double degrees(double angle) {
  return angle * 180 / std::numbers::pi;
}
double radians(double angle) {
  return angle * std::numbers::pi / 180;
}

}  // namespace

std::vector<Function> mathematical_functions() {
  using enum Takes;
  return {
      {"abs", {Any}, type_absolute, absolute, kCanFail},
      {"sign", {Float}, returns(kInteger), per_row([](double x) { return (x > 0) - (x < 0); })},
      {"round", {Any, optional(Any)}, type_rounding, rounded<Direction::Nearest>, kCanFail},
      {"trunc", {Any, optional(Any)}, type_rounding, rounded<Direction::TowardsZero>},
      {"floor", {Number}, type_rounding, rounded<Direction::Down>, kCanFail},
      {"ceiling ceil", {Number}, type_rounding, rounded<Direction::Up>, kCanFail},
      {"** power", {Float, Float}, returns(kFloat), per_row<power>(), kCanFail},
      // Teradata takes x first.
      {"atan2", {Float, Float}, returns(kFloat), per_row([](double x, double y) {
         return std::atan2(y, x);
       })},
      {"width_bucket",
       {Float, Float, Float, Integer},
       returns(kInteger),
       per_row<width_bucket>(),
       kCanFail},
      of_float<square_root>("sqrt"),
      of_float<common_log>("log"),
      of_float<natural_log>("ln"),
      of_float<std::exp>("exp"),
      of_float<degrees>("degrees"),
      of_float<radians>("radians"),
      of_float<std::sin>("sin"),
      of_float<std::cos>("cos"),
      of_float<std::tan>("tan"),
      of_float<std::asin>("asin"),
      of_float<std::acos>("acos"),
      of_float<std::atan>("atan"),
      of_float<std::sinh>("sinh"),
      of_float<std::cosh>("cosh"),
      of_float<std::tanh>("tanh"),
      of_float<std::asinh>("asinh"),
      of_float<std::acosh>("acosh"),
      of_float<std::atanh>("atanh"),
  };
}

}  // namespace ampsim::expr
