#pragma once

#include "amp/operators/sort/sort_digits.hpp"
#include "plans/operations.hpp"

namespace ampsim::amp {

struct RowOrder {
  Selection rows;
  Flags differs;  // For each place: whether its key differs from the one before. The first does.
};

// The one stable sort behind every operator that orders rows.
RowOrder sort_rows(std::span<const SortColumn> columns, size_t row_count);

// `values` has a column for each key.
std::vector<SortColumn> sort_columns(std::span<const plans::SortKey> keys, const Batch& values);

}  // namespace ampsim::amp
