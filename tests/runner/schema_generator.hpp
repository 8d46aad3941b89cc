#pragma once

#include "dice.hpp"

namespace ampsim::tests {

// Every table has the integers k, a and b and the text s, so that any can stand where another does.
// Their types, constraints, indexes, sizes, NULLs, skew and statistics vary.
struct Schema {
  std::vector<std::string> tables;
  std::vector<std::string> statements;  // Make and fill them. See dialects.hpp.
};

Schema generate_schema(Dice& dice);

}  // namespace ampsim::tests
