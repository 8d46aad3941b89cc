#pragma once

#include <span>

#include "expr/values/cast_options.hpp"
#include "expr/values/problem.hpp"

// Text to values, for CAST and for loading files alike.
namespace ampsim::expr {

// To any type; BYTE is read as hex. Rows that `nulls` marks (it may be empty) are not looked at.
// Blanks around a number, date or time are skipped, and a blank number is 0. Of `options`, the
// format, rounding and truncation count. Numbers come back with a tight range.
Converted parse_column(std::span<const std::string_view> fields, const Flags& nulls,
                       const Type& type, const CastOptions& options = {});

// Fails if the text does not convert.
Value parse_value(std::string_view text, const Type& type);

// Makes `text` what a CHAR or VARCHAR holds: no longer than the type, and for CHAR unpadded.
// `known_ascii` spares the checks for UTF-8 and LATIN.
Problem fit_text(std::string_view& text, const Type& type, Truncation truncation, bool known_ascii);

}  // namespace ampsim::expr
