#pragma once

#include <string>

#include "core/vector.hpp"

// Values as programs read them: exact digits with a leading zero (0.50), the shortest FLOAT that
// reads back the same, ISO dates and times, upper-case hex, CHAR without its padding.
namespace ampsim::expr {

// A text vector with the same NULLs; read it with TextReader.
Vector print_column(const Vector& values, const Type& type);

// NULL gives "NULL".
std::string print_value(const Value& value, const Type& type);

}  // namespace ampsim::expr
