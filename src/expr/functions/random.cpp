#include <atomic>
#include <cmath>
#include <numbers>

#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"
#include "expr/values/decimal.hpp"

// RANDOM, and generators whose value depends only on a row's number and a seed.
namespace ampsim::expr {
namespace {

// SplitMix64. The standard library's distributions differ between versions; data must not.
class RandomStream {
 public:
  RandomStream(uint64_t key, uint64_t seed) : state_(scrambled(scrambled(seed + kStep) + key)) {}

  uint64_t next() { return scrambled(state_ += kStep); }

  // From 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(next() >> 11) / kLargestExactFloat; }

  int64_t between(int64_t low, int64_t high) {
    if (low > high)
      fail(ErrorCode::BadArgument, "The lower bound {} exceeds the upper bound {}.", low, high);
    const auto choices = static_cast<UnsignedInt128>(Int128{high} - low + 1);
    return static_cast<int64_t>(low + static_cast<Int128>(next() * choices >> 64));
  }

  // As many calls of between().
  Buffer<int32_t> many_within(Range range, size_t count) {
    const auto choices = static_cast<uint64_t>(range.max - range.min + 1);
    Buffer<int32_t> numbers(count);
    for (int32_t& number : numbers) {
      number = static_cast<int32_t>(range.min +
                                    static_cast<int64_t>(UnsignedInt128{next()} * choices >> 64));
    }
    return numbers;
  }

 private:
  static constexpr uint64_t kStep = 0x9E3779B97F4A7C15ULL;

  static uint64_t scrambled(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    return bits ^ bits >> 31;
  }

  uint64_t state_;
};

// Each call written in SQL gets a number, so that no two share a stream.
Expression type_random(Expression call) {
  static std::atomic<int64_t> calls_typed{0};
  call.value = Value::of_integer(++calls_typed);
  return typed(std::move(call), kInteger);
}

NodePointer compile_random(const Expression& call, Compiler& compiler) {
  RandomStream stream(compiler.seed(), static_cast<uint64_t>(call.value.integer()));
  const Value& low = call.arguments[0].value;
  const Value& high = call.arguments[1].value;
  const auto is_fixed = [](const Expression& bound) {
    return bound.is_constant() && !bound.value.is_null() && bound.value.integer() >= INT32_MIN &&
           bound.value.integer() <= INT32_MAX;
  };
  if (std::ranges::all_of(call.arguments, is_fixed) && low.integer() <= high.integer()) {
    const Range range{static_cast<int64_t>(low.integer()), static_cast<int64_t>(high.integer())};
    return compiler.apply(call, {}, [stream, range](const Call& rows) mutable {
      return Vector(stream.many_within(range, rows.rows), range);
    });
  }
  return compiler.apply(call, call.arguments, [stream](const Call& bounds) mutable {
    return map_rows(bounds, [&](int64_t low, int64_t high) { return stream.between(low, high); });
  });
}

int64_t uniform(int64_t key, int64_t seed, int64_t low, int64_t high) {
  return RandomStream(key, seed).between(low, high);
}

// Box and Muller's method.
double normal(int64_t key, int64_t seed, double mean, double deviation) {
  RandomStream stream(key, seed);
  const double radius = std::sqrt(-2 * std::log(1 - stream.fraction()));
  return mean + deviation * radius * std::cos(2 * std::numbers::pi * stream.fraction());
}

// k from 1 to `count`, with a chance in proportion to k^-exponent. It draws x under the curve
// min(1, x^-exponent), which can be inverted, and keeps it with the chance that corrects the curve
// to steps. So no table is needed, however many values there are.
int64_t zipf(int64_t key, int64_t seed, int64_t count, double exponent) {
  if (count < 1 || count > kLargestExactFloat || exponent < 0) {
    fail(ErrorCode::BadArgument,
         "SEEDED_ZIPF needs 1 to 2**53 values and an exponent of at least 0.");
  }
  const double rise = 1 - exponent;
  const double log_count = std::log(static_cast<double>(count));
  const double tail = rise == 0 ? log_count : std::expm1(rise * log_count) / rise;
  for (RandomStream stream(key, seed);;) {
    const double area = stream.fraction() * (1 + tail) - 1;
    if (area < 0) return 1;
    const double x = std::exp(rise == 0 ? area : std::log1p(rise * area) / rise);
    const double k = std::min(std::floor(x) + 1, static_cast<double>(count));
    if (stream.fraction() < std::pow(x / k, exponent)) return static_cast<int64_t>(k);
  }
}

}  // namespace

std::vector<Function> random_functions() {
  using enum Takes;
  return {
      {"random",
       {Integer, Integer},
       type_random,
       compile_random,
       {.can_fail = kCanFail.can_fail, .is_volatile = true}},
      {"seeded_uniform",
       {Integer, Integer, Integer, Integer},
       returns(kBigInt),
       per_row<uniform>(),
       kCanFail},
      {"seeded_normal",
       {Integer, Integer, Float, Float},
       returns(kFloat),
       per_row<normal>(),
       kCanFail},
      {"seeded_zipf",
       {Integer, Integer, Integer, Float},
       returns(kBigInt),
       per_row<zipf>(),
       kCanFail},
  };
}

}  // namespace ampsim::expr
