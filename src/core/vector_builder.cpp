#include "core/vector_builder.hpp"

#include <numeric>

namespace ampsim {
namespace {

// With this many rows an entry, working once an entry clearly beats working once a row.
constexpr size_t kRowsPerDictionaryEntry = 8;

}  // namespace

VectorBuilder::VectorBuilder(Representation representation)
    : representation_(representation),
      layout_(representation == Representation::Float ? Layout::Float : Layout::Int8) {}

void VectorBuilder::append(const Vector& vector) {
  if (vector.size() == 0) return;
  if (vector.may_have_nulls()) {
    nulls_.resize(size_, 0);
    nulls_.append(vector.nulls().data(), vector.size());
  }
  if (representation_ == Representation::Text) {
    append_text(vector);
  } else {
    append_elements(vector);
  }
  size_ += vector.size();
}

void VectorBuilder::append_text(const Vector& text) {
  if (size_ == 0) shared_pool_ = text.pool();
  if (text.pool() == shared_pool_) return append_elements(text);
  if (shared_pool_) {
    const Vector earlier = Vector::of_text(std::exchange(shared_pool_, nullptr), take_elements());
    append_elements(copy_into_pool(earlier));
  }
  append_elements(copy_into_pool(text));
}

void VectorBuilder::append_elements(const Vector& vector) {
  const Layout needed =
      vector.layout() > Layout::Int64 ? vector.layout() : vector.range().narrowest_layout();
  if (needed > layout_) {
    if (!elements_.empty()) {
      const Vector widened = take_elements().in_layout(needed);
      elements_.append(widened.bytes().data(), widened.bytes().size());
    }
    layout_ = needed;
  }
  elements_.reserve(expected_rows_ * element_bytes(layout_));
  range_ = elements_.empty() ? vector.range() : range_.joined(vector.range());
  const Vector fitted = vector.in_layout(layout_);
  elements_.append(fitted.bytes().data(), fitted.bytes().size());
}

Vector VectorBuilder::take_elements() {
  return {layout_, elements_.finish(), range_};
}

Vector VectorBuilder::copy_into_pool(const Vector& text) {
  const TextPool& source = *text.pool();
  const Buffer<int32_t> codes = text.elements<int32_t>();
  Buffer<int32_t> copied(codes.size());
  if (source.is_dictionary() && text.pool() != translated_pool_ &&
      source.size() <= 64 * text.size()) {
    translated_pool_ = text.pool();
    translation_.assign(source.size(), -1);
  }
  if (text.pool() == translated_pool_) {
    for (size_t row = 0; row < codes.size(); ++row) {
      int32_t& code = translation_[codes[row]];
      if (code < 0) code = static_cast<int32_t>(pool_.add(source[codes[row]]));
      copied[row] = code;
    }
  } else {
    std::iota(copied.begin(), copied.end(), pool_.add_entries(source, codes.as<uint32_t>()));
  }
  return Vector(copied, {0, static_cast<int64_t>(pool_.size()) - 1});
}

Vector VectorBuilder::peek() {
  Vector built(layout_, elements_.peek(), range_);
  if (representation_ == Representation::Text) {
    built = Vector::of_text(shared_pool_ ? shared_pool_ : pool_.peek(), built);
  }
  if (nulls_.empty()) return built;
  nulls_.resize(size_, 0);
  return built.with_nulls(nulls_.peek());
}

Vector VectorBuilder::finish() {
  Vector built = take_elements();
  if (representation_ == Representation::Text) {
    const bool dictionary = pool_.size() * kRowsPerDictionaryEntry <= size_;
    built = Vector::of_text(shared_pool_ ? shared_pool_ : pool_.finish(dictionary), built);
  }
  if (!nulls_.empty()) {
    nulls_.resize(size_, 0);
    built = built.with_nulls(nulls_.finish());
  }
  *this = VectorBuilder(representation_);
  return built;
}

Vector concatenate(std::span<const Vector> parts) {
  if (parts.size() == 1) return parts.front();
  VectorBuilder builder(parts.front().representation());
  for (const Vector& part : parts) builder.append(part);
  return builder.finish();
}

}  // namespace ampsim
