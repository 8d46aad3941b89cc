#include "core/batch.hpp"

#include "core/vector_builder.hpp"

namespace ampsim {
namespace {

Vector column_of_values(std::span<const std::vector<Value>> rows, size_t index,
                        Representation representation) {
  const auto read = [&]<class Element>(Element blank) {
    Buffer<Element> elements(rows.size());
    for (size_t row = 0; row < rows.size(); ++row) {
      const auto* element = std::get_if<Element>(&rows[row][index].content);
      elements[row] = element == nullptr ? blank : *element;
    }
    return Vector(elements).narrowed();
  };
  Vector vector;
  if (representation == Representation::Text) {
    TextPoolBuilder pool;
    for (const auto& row : rows) pool.add(row[index].is_null() ? "" : row[index].text());
    vector = Vector::of_text(pool.finish());
  } else {
    vector = representation == Representation::Float ? read(0.0) : read(Int128{0});
  }
  Flags nulls(rows.size());
  for (size_t row = 0; row < rows.size(); ++row) nulls[row] = rows[row][index].is_null();
  return count_flags(nulls.data(), nulls.size()) == 0 ? vector : vector.with_nulls(nulls);
}

}  // namespace

Batch::Batch(size_t rows, std::vector<Vector> columns) : rows_(rows) {
  columns_.reserve(columns.size());
  for (Vector& vector : columns) add_column(std::move(vector));
}

Batch Batch::of_values(std::span<const Type> types, std::span<const std::vector<Value>> rows) {
  Batch batch(rows.size());
  for (size_t index = 0; index < types.size(); ++index) {
    batch.add_column(column_of_values(rows, index, types[index].representation()));
  }
  return batch;
}

const Vector& Batch::column(size_t index) const {
  Column& column = columns_[index];
  if (column.pending.data() != nullptr) {
    column.vector = column.vector.select(std::exchange(column.pending, {}));
  }
  return column.vector;
}

void Batch::add_column(Vector vector) {
  columns_.push_back({std::move(vector), {}});
}

void Batch::add_column(const Batch& source, size_t index) {
  columns_.push_back(source.columns_[index]);
}

void Batch::add_columns(const Batch& source) {
  columns_.insert(columns_.end(), source.columns_.begin(), source.columns_.end());
}

Batch Batch::select(const Selection& rows) const {
  if (rows.empty()) return slice(0, 0);
  Batch selected(rows.size());
  selected.columns_.reserve(columns_.size());
  // Columns from one side of a join share a selection, which is composed only once.
  std::vector<std::pair<const uint32_t*, Selection>> composed{{nullptr, rows}};
  for (const Column& column : columns_) {
    const uint32_t* pending = column.pending.data();
    auto found = std::find_if(composed.begin(), composed.end(),
                              [&](const auto& entry) { return entry.first == pending; });
    if (found == composed.end()) found = composed.emplace(found, pending, gather(pending, rows));
    selected.columns_.push_back({column.vector, found->second});
  }
  return selected;
}

Batch Batch::slice(size_t first, size_t count) const {
  Batch sliced(count);
  sliced.columns_.reserve(columns_.size());
  for (const Column& column : columns_) {
    if (column.pending.data() == nullptr) {
      sliced.add_column(column.vector.slice(first, count));
    } else {
      sliced.columns_.push_back({column.vector, column.pending.slice(first, count)});
    }
  }
  return sliced;
}

Batch Batch::project(std::span<const uint32_t> columns) const {
  Batch projected(rows_);
  projected.columns_.reserve(columns.size());
  for (const uint32_t index : columns) projected.add_column(*this, index);
  return projected;
}

Batch Batch::gathered() const {
  for (size_t index = 0; index < width(); ++index) column(index);
  return *this;
}

Batch concatenate(std::span<const Batch> parts, std::span<const Type> types) {
  if (parts.size() == 1) return parts.front().gathered();
  size_t rows = 0;
  for (const Batch& part : parts) rows += part.rows();
  Batch whole(rows);
  for (size_t index = 0; index < types.size(); ++index) {
    VectorBuilder builder(types[index].representation());
    builder.expect(rows);
    for (const Batch& part : parts) builder.append(part.column(index));
    whole.add_column(builder.finish());
  }
  return whole;
}

}  // namespace ampsim
