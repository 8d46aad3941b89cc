#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/type.hpp"

// CAST is lenient: it reads '1,5' as 15, '1.9' as the integer 1 and '01/02/03' as a day in 2001.
// A file must not be read by such guesses, so numbers and dates are screened before conversion.
namespace ampsim::amp {

enum class Spelling : uint8_t {
  Clear,
  Blank,
  NeedsFormat,  // Only the column's FORMAT can say what it means.
  AmbiguousComma,
  AmbiguousPoint,
  AmbiguousDate,
  Fraction,  // In an integer column.
};

struct UnclearField {
  uint32_t row;
  Spelling spelling;
};

// For a type that is not text. Most columns give none; an empty field is Blank.
std::vector<UnclearField> find_unclear_fields(std::span<const std::string_view> fields,
                                              const Type& type, std::string_view format);

}  // namespace ampsim::amp
