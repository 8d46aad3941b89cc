#pragma once

#include "core/vector.hpp"

// Conditions as one byte a row.
namespace ampsim::expr {

// Its range is the one value, so later steps can skip their loops.
Vector constant_truth(bool holds, size_t rows);
bool is_always(const Vector& condition, bool wanted);

// The rows where the condition is `wanted`, and so not NULL.
Flags flags_where(const Vector& condition, bool wanted);

Flags both(const Flags& left, const Flags& right);
Flags either(const Flags& left, const Flags& right);
Flags inverse(const Flags& flags);

Vector negated(const Vector& condition);

}  // namespace ampsim::expr
