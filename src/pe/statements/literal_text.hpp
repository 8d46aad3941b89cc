#pragma once

#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::pe {

// SQL that reads back as the value: DATE '2024-01-31'.
inline std::string literal_of(const Value& value, const Type& type) {
  return expr::to_sql(expr::make_constant(value, type));
}

}  // namespace ampsim::pe
