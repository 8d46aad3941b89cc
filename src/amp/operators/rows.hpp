#pragma once

#include "core/batch.hpp"

// Small steps on lists of row numbers.
namespace ampsim::amp {

// Stands where a row or key is missing.
inline constexpr uint32_t kNoRow = UINT32_MAX;

// How many rows ahead a loop asks for memory, so that it has come when the row's turn does.
inline constexpr size_t kPrefetchDistance = 48;

// The positions that hold, or do not hold, `wanted`.
Selection positions_of(const Selection& numbers, uint32_t wanted);
Selection positions_without(const Selection& numbers, uint32_t unwanted);

// `rows` must ascend without repeats, so that taking all of them costs nothing.
inline Batch keep_rows(const Batch& batch, const Selection& rows) {
  return rows.size() == batch.rows() ? batch : batch.select(rows);
}

template <class Element>
Buffer<Element> keep_rows(const Buffer<Element>& values, const Selection& rows) {
  return rows.size() == values.size() ? values : gather(values.data(), rows);
}

// target[rows[i]] = values[i]
template <class Element>
void scatter(const Buffer<Element>& values, const Selection& rows, Element* __restrict target) {
  const size_t count = rows.size();
  for (size_t index = 0; index < count; ++index) target[rows[index]] = values[index];
}

void set_flags(const Selection& rows, Flags& flags);

std::vector<Vector> all_columns(const Batch& batch);

// The values in the given rows, and NULL for kNoRow. `values` must not be empty.
Vector select_or_null(const Vector& values, const Selection& rows);

}  // namespace ampsim::amp
