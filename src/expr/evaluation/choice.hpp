#pragma once

#include "expr/evaluation/node.hpp"

// Expressions that take each row's value from one of several others.
namespace ampsim::expr {

// `chosen` where the flag is 1, and `other` elsewhere.
Vector choose(const Flags& flags, const Vector& chosen, const Vector& other);

NodePointer compile_case(const Expression& call, Compiler& compiler);
NodePointer compile_coalesce(const Expression& call, Compiler& compiler);

}  // namespace ampsim::expr
