#pragma once

#include <string>

#include "core/vector.hpp"

// Values as Teradata shows them, through a FORMAT phrase. An empty phrase is the type's default:
// '-(10)9' for INTEGER, 'YY/MM/DD' for DATE. One that does not suit the type fails with 3530.
namespace ampsim::expr {

// A text vector with the same NULLs. Numbers are right-aligned in the phrase's width, and one that
// does not fit is all asterisks.
Vector format_column(const Vector& values, const Type& type, std::string_view format);

// The most characters that a value takes.
uint32_t format_width(const Type& type, std::string_view format);

std::string default_format(const Type& type);

}  // namespace ampsim::expr
