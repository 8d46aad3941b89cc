#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/value.hpp"
#include "expr/values/cast_options.hpp"

namespace ampsim::expr {

// A typed expression as a plain value. Build one through expr/build.hpp, which checks types.
struct Expression {
  enum class Kind : uint8_t { Constant, Column, Call };

  Kind kind = Kind::Constant;
  Type type;
  // A column id in a logical plan; a position in the input batch in a step.
  uint32_t column = 0;
  Value value;
  // The function's name in the registry, or what EXPLAIN calls the column.
  std::string name;
  std::vector<Expression> arguments;
  // How a cast converts. Arithmetic uses only the rounding.
  CastOptions options;

  bool is_constant() const { return kind == Kind::Constant; }
  bool is_column() const { return kind == Kind::Column; }
  bool is_call(std::string_view function) const { return kind == Kind::Call && name == function; }

  bool operator==(const Expression&) const = default;
};

}  // namespace ampsim::expr
