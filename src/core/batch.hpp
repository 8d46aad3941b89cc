#pragma once

#include <span>
#include <vector>

#include "core/vector.hpp"

namespace ampsim {

// Rows that operators handle at a time: a few such columns fit the processor's nearest caches.
inline constexpr size_t kBatchRows = 2048;

// Columns of equal length. Selecting rows only notes the selection; a column is gathered when it is
// first read, so one that a later filter or join makes needless is never touched.
class Batch {
 public:
  explicit Batch(size_t rows = 0) : rows_(rows) {}
  Batch(size_t rows, std::vector<Vector> columns);

  static Batch of_values(std::span<const Type> types, std::span<const std::vector<Value>> rows);

  size_t rows() const { return rows_; }
  size_t width() const { return columns_.size(); }

  const Vector& column(size_t index) const;

  void add_column(Vector vector);
  // These two keep whatever is still to be gathered pending.
  void add_column(const Batch& source, size_t index);
  void add_columns(const Batch& source);

  Batch select(const Selection& rows) const;
  Batch slice(size_t first, size_t count) const;
  Batch project(std::span<const uint32_t> columns) const;

  // With every column read, for rows that are kept.
  Batch gathered() const;

 private:
  struct Column {
    Vector vector;
    Selection pending;  // Without data once the vector is this batch's rows.
  };

  size_t rows_;
  mutable std::vector<Column> columns_;
};

// One batch of all the rows; `types` shapes it when there are none.
Batch concatenate(std::span<const Batch> parts, std::span<const Type> types);

}  // namespace ampsim
