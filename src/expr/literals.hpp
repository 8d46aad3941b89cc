#pragma once

#include "expr/expression.hpp"

// Constants from the text of SQL's literals, without keywords or quotes. Bad text fails.
namespace ampsim::expr {

// The narrowest integer type, DECIMAL with the digits written, or FLOAT if there is an exponent.
Expression number_literal(std::string_view text);
// A VARCHAR of its own length, UNICODE unless it is all ASCII.
Expression text_literal(std::string text, bool case_specific = false);

Expression date_literal(std::string_view text);
// These two take their fractional digits and WITH TIME ZONE from the text.
Expression time_literal(std::string_view text);
Expression timestamp_literal(std::string_view text);
// Only the fields of `qualifier` count: the text decides the digits.
Expression interval_literal(std::string_view text, const Type& qualifier, bool negative = false);

}  // namespace ampsim::expr
