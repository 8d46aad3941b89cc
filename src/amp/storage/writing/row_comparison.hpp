#pragma once

#include <functional>
#include <span>

#include "core/vector.hpp"

namespace ampsim::amp {

// Gives one column's values for some rows.
using RowSource = std::function<Vector(uint32_t column, const Selection& rows)>;

// Pair i is row left[i] of one source and row right[i] of another.
struct RowPairs {
  Selection left;
  Selection right;

  size_t size() const { return left.size(); }
};

// The pairs that agree in all of `columns`, in order. Text compares by its column's collation, and
// NULL equals NULL. A column is read only for the pairs that agreed in those before it.
RowPairs equal_pairs(RowPairs pairs, const RowSource& left, const RowSource& right,
                     std::span<const uint32_t> columns, std::span<const Type> types);

}  // namespace ampsim::amp
