#pragma once

#include <string>
#include <variant>

#include "core/type.hpp"

namespace ampsim {

using Int128 = __int128;
using UnsignedInt128 = unsigned __int128;

// One value in its type's representation, for constants and statistics. Rows travel in Vectors.
struct Value {
  std::variant<std::monostate, Int128, double, std::string> content;

  static Value of_integer(Int128 number) { return {number}; }
  static Value of_float(double number) { return {number}; }
  static Value of_text(std::string text) { return {std::move(text)}; }

  bool is_null() const { return content.index() == 0; }
  Int128 integer() const { return std::get<Int128>(content); }
  double floating() const { return std::get<double>(content); }
  const std::string& text() const { return std::get<std::string>(content); }

  // Identity, not SQL equality: NULL equals NULL and text is compared byte for byte.
  bool operator==(const Value&) const = default;
};

// Negative, zero or positive, in SQL's sort order: NULL is lowest.
int compare_values(const Value& left, const Value& right, const Type& type);

}  // namespace ampsim
