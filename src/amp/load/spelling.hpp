#pragma once

#include <string_view>

#include "core/error.hpp"
#include "plans/file_scan.hpp"

// CAST is lenient: it reads '1,5' as 15, '1.9' as the integer 1 and '01/02/03' as a day in 2001.
// A file must not be read by such guesses, so only plain numbers and dates reach its conversion as
// they stand. Any other spelling is read if it has one meaning, and refused if it has two.
namespace ampsim::amp {

enum class Spelling : uint8_t {
  Clear,
  Unknown,
  AmbiguousComma,
  AmbiguousPoint,
  DecimalComma,  // Where the decimal mark is known to be a point.
  DecimalPoint,  // And the reverse.
  Fraction,      // In an integer column.
  Exponent,      // Likewise.
  AmbiguousDate,
  ShortYear,
  Impossible,  // A day or a time that does not exist, or is finer than the column.
  TimeInDate,
};

// Why a field is refused, and what would settle it.
Error error_for(Spelling spelling, std::string_view text, const plans::InputField& target);

}  // namespace ampsim::amp
