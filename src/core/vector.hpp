#pragma once

#include <limits>
#include <type_traits>

#include "core/selection.hpp"
#include "core/text_pool.hpp"
#include "core/value.hpp"

namespace ampsim {

// The element type in memory. It is a property of the data, not of the SQL type: a DECIMAL(15,2)
// column of small values is held in Int8, and two batches of one column may differ.
enum class Layout : uint8_t { Int8, Int16, Int32, Int64, Int128, Float };

template <class Element>
inline constexpr Layout kLayoutOf = std::is_same_v<Element, double> ? Layout::Float
                                    : sizeof(Element) == 1          ? Layout::Int8
                                    : sizeof(Element) == 2          ? Layout::Int16
                                    : sizeof(Element) == 4          ? Layout::Int32
                                    : sizeof(Element) == 8          ? Layout::Int64
                                                                    : Layout::Int128;

inline size_t element_bytes(Layout layout) {
  return layout == Layout::Float ? sizeof(double) : size_t{1} << static_cast<int>(layout);
}

// Bounds on the elements, not necessarily tight. They let arithmetic prove that it cannot overflow
// and let small key ranges index an array. Meaningless for Int128 and Float.
struct Range {
  int64_t min = std::numeric_limits<int64_t>::min();
  int64_t max = std::numeric_limits<int64_t>::max();

  Range joined(Range other) const { return {std::min(min, other.min), std::max(max, other.max)}; }
  Layout narrowest_layout() const;
};

// Call `action` with a null pointer of the layout's element type.
template <class Action>
decltype(auto) with_narrow_element(Layout layout, Action&& action) {
  switch (layout) {
    case Layout::Int8: return action(static_cast<int8_t*>(nullptr));
    case Layout::Int16: return action(static_cast<int16_t*>(nullptr));
    case Layout::Int32: return action(static_cast<int32_t*>(nullptr));
    default: return action(static_cast<int64_t*>(nullptr));
  }
}

template <class Action>
decltype(auto) with_integer_element(Layout layout, Action&& action) {
  if (layout == Layout::Int128) return action(static_cast<Int128*>(nullptr));
  return with_narrow_element(layout, action);
}

template <class Action>
decltype(auto) with_element(Layout layout, Action&& action) {
  if (layout == Layout::Float) return action(static_cast<double*>(nullptr));
  return with_integer_element(layout, action);
}

template <class Pointer>
using ElementOf = std::remove_cv_t<std::remove_pointer_t<Pointer>>;

// An immutable run of one column's values, dense and cheap to copy. Text is codes (Int8 to Int32)
// into a pool; a condition is Int8 holding 0 or 1. The element of a NULL row is arbitrary, but
// within range() and, for text, a valid code.
class Vector {
 public:
  Vector() = default;
  Vector(Layout layout, Buffer<std::byte> elements, Range range = {});
  template <class Element>
  explicit Vector(const Buffer<Element>& elements, Range range = {})
      : Vector(kLayoutOf<Element>, elements.template as<std::byte>(), range) {}

  // A row for each entry, or for each of the codes.
  static Vector of_text(TextPoolPointer pool);
  static Vector of_text(TextPoolPointer pool, Vector codes);
  static Vector of_flags(const Flags& flags) { return Vector(flags, {0, 1}); }
  static Vector repeat(const Value& value, Representation representation, size_t count);

  size_t size() const { return size_; }
  Layout layout() const { return layout_; }
  Range range() const { return range_; }
  const Buffer<std::byte>& bytes() const { return elements_; }
  template <class Element>
  const Element* data() const {
    return reinterpret_cast<const Element*>(elements_.data());
  }

  // Call `action` with a typed pointer to the elements. The narrow form is for Int8 to Int64.
  template <class Action>
  decltype(auto) visit(Action&& action) const {
    return with_element(layout_, typed(action));
  }
  template <class Action>
  decltype(auto) visit_narrow(Action&& action) const {
    return with_narrow_element(layout_, typed(action));
  }

  bool is_text() const { return pool_ != nullptr; }
  const TextPoolPointer& pool() const { return pool_; }
  Representation representation() const;

  // Empty when no row is NULL; otherwise 1 marks a NULL, and there may still be none.
  const Flags& nulls() const { return nulls_; }
  bool may_have_nulls() const { return !nulls_.empty(); }
  bool is_null(size_t row) const { return !nulls_.empty() && nulls_[row] != 0; }
  Vector with_nulls(Flags nulls) const;

  // The elements (for text, the codes) in another width, shared if that is already their width.
  // They must fit it.
  Vector in_layout(Layout layout) const;
  template <class Element>
  Buffer<Element> elements() const {
    return in_layout(kLayoutOf<Element>).elements_.template as<Element>();
  }

  // Measures the elements: the same values with a tight range, and in the narrowest layout.
  Vector with_tight_range() const;
  Vector narrowed() const;

  // The same text, on a pool that holds little else than these rows need.
  Vector with_compact_pool() const;

  Vector slice(size_t first, size_t count) const;
  Vector select(const Selection& rows) const;

  // For single values; too slow for a loop over rows.
  Value value(size_t row) const;

 private:
  template <class Action>
  auto typed(Action& action) const {
    return [&](auto* tag) -> decltype(auto) { return action(data<ElementOf<decltype(tag)>>()); };
  }
  Vector with_elements(Layout layout, Buffer<std::byte> elements, Flags nulls) const;

  Buffer<std::byte> elements_;
  Flags nulls_;
  TextPoolPointer pool_;
  Range range_;
  size_t size_ = 0;
  Layout layout_ = Layout::Int8;
};

// A text vector's strings by row.
class TextReader {
 public:
  explicit TextReader(const Vector& text) : codes_(text.elements<int32_t>()), pool_(text.pool()) {}

  std::string_view operator[](size_t row) const { return (*pool_)[codes_[row]]; }

 private:
  Buffer<int32_t> codes_;
  TextPoolPointer pool_;
};

// A row is NULL if it is in either. An empty side has no NULLs.
Flags either_null(const Flags& left, const Flags& right);

}  // namespace ampsim
