#pragma once

#include <cstdint>
#include <string>

namespace ampsim::expr {

// What happens to text that is too long for its target.
enum class Truncation : uint8_t { Cut, Fail };

// Where an exact number goes when it lies halfway between two results.
enum class Rounding : uint8_t { HalfToEven, HalfAwayFromZero };

struct CastOptions {
  // CAST(...) left-aligns a number in text; implicit and postfix conversions right-align it.
  bool is_explicit = false;
  Truncation truncation = Truncation::Cut;
  bool null_on_failure = false;  // TRYCAST
  std::string format;            // The FORMAT of whichever side is not text; empty for the default.
  std::string target_column;     // When storing: errors name it and use the column's codes.
  Rounding rounding = Rounding::HalfToEven;

  bool operator==(const CastOptions&) const = default;
};

}  // namespace ampsim::expr
