#pragma once

#include <vector>

#include "core/vector.hpp"

namespace ampsim {

// Joins vectors of one representation into one. Integers stay as narrow as the widest input. Text
// shares its input's pool for as long as there is only one, and stays a dictionary where it can.
class VectorBuilder {
 public:
  explicit VectorBuilder(Representation representation);

  void append(const Vector& vector);
  // For a few values; too slow for a loop over a table's rows.
  void append(const Value& value) { append(Vector::repeat(value, representation_, 1)); }

  // Makes room for this many rows at the first append, to spare the copies of growing.
  void expect(size_t rows) { expected_rows_ = rows; }

  size_t size() const { return size_; }

  // The rows so far, valid until the builder next changes.
  Vector peek();
  // Leaves the builder empty.
  Vector finish();

 private:
  void append_text(const Vector& text);
  void append_elements(const Vector& vector);
  Vector take_elements();
  Vector copy_into_pool(const Vector& text);

  Representation representation_;
  Layout layout_;
  Range range_{0, 0};
  size_t size_ = 0;
  size_t expected_rows_ = 0;
  GrowingBuffer<std::byte> elements_;
  GrowingBuffer<uint8_t> nulls_;

  TextPoolPointer shared_pool_;
  TextPoolBuilder pool_;
  // Where the entries of the latest input dictionary stand in pool_; -1 until a row needs one.
  TextPoolPointer translated_pool_;
  std::vector<int32_t> translation_;
};

// `parts` must not be empty.
Vector concatenate(std::span<const Vector> parts);

}  // namespace ampsim
