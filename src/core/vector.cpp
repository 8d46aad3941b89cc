#include "core/vector.hpp"

#include "core/kernel.hpp"

namespace ampsim {
namespace {

template <class Element>
Range limits_of(Element* /*tag*/) {
  return {std::numeric_limits<Element>::min(), std::numeric_limits<Element>::max()};
}

template <class From, class To>
AMPSIM_KERNEL void convert(const From* __restrict from, To* __restrict to, size_t count) {
  for (size_t row = 0; row < count; ++row) to[row] = static_cast<To>(from[row]);
}

template <class Element>
AMPSIM_KERNEL Range measure(const Element* elements, size_t count) {
  Element least = std::numeric_limits<Element>::max();
  Element greatest = std::numeric_limits<Element>::min();
  for (size_t row = 0; row < count; ++row) {
    least = std::min(least, elements[row]);
    greatest = std::max(greatest, elements[row]);
  }
  return {least, greatest};
}

AMPSIM_KERNEL void unite(const uint8_t* left, const uint8_t* right, uint8_t* __restrict united,
                         size_t count) {
  for (size_t row = 0; row < count; ++row) united[row] = left[row] | right[row];
}

bool fits_64_bits(Int128 number) {
  return number == static_cast<int64_t>(number);
}

Vector repeat_integer(Int128 number, size_t count) {
  if (!fits_64_bits(number)) return Vector(Buffer<Int128>(count, number));
  const Range range{static_cast<int64_t>(number), static_cast<int64_t>(number)};
  return with_narrow_element(range.narrowest_layout(), [&](auto* tag) {
    using Element = ElementOf<decltype(tag)>;
    return Vector(Buffer<Element>(count, static_cast<Element>(number)), range);
  });
}

}  // namespace

Layout Range::narrowest_layout() const {
  for (const Layout layout : {Layout::Int8, Layout::Int16, Layout::Int32}) {
    const Range limits = with_narrow_element(layout, [](auto* tag) { return limits_of(tag); });
    if (min >= limits.min && max <= limits.max) return layout;
  }
  return Layout::Int64;
}

Vector::Vector(Layout layout, Buffer<std::byte> elements, Range range)
    : elements_(std::move(elements)),
      size_(elements_.size() / element_bytes(layout)),
      layout_(layout) {
  if (layout > Layout::Int64) return;
  const Range limits = with_narrow_element(layout, [](auto* tag) { return limits_of(tag); });
  range_ = {std::max(range.min, limits.min), std::min(range.max, limits.max)};
}

Vector Vector::of_text(TextPoolPointer pool) {
  Vector codes(consecutive_rows(0, pool->size()));
  return of_text(std::move(pool), std::move(codes));
}

Vector Vector::of_text(TextPoolPointer pool, Vector codes) {
  codes.range_ = {0, std::max<int64_t>(static_cast<int64_t>(pool->size()) - 1, 0)};
  codes.pool_ = std::move(pool);
  return codes;
}

Vector Vector::repeat(const Value& value, Representation representation, size_t count) {
  const bool null = value.is_null();
  Vector vector;
  if (representation == Representation::Float) {
    vector = Vector(Buffer<double>(count, null ? 0 : value.floating()));
  } else if (representation == Representation::Integer) {
    vector = repeat_integer(null ? 0 : value.integer(), count);
  } else {
    TextPoolBuilder pool;
    pool.add(null ? std::string_view() : value.text());
    vector = of_text(pool.finish(true), repeat_integer(0, count));
  }
  if (null) vector.nulls_ = Flags(count, 1);
  return vector;
}

Representation Vector::representation() const {
  if (is_text()) return Representation::Text;
  return layout_ == Layout::Float ? Representation::Float : Representation::Integer;
}

Vector Vector::with_elements(Layout layout, Buffer<std::byte> elements, Flags nulls) const {
  Vector changed(layout, std::move(elements), range_);
  changed.nulls_ = std::move(nulls);
  changed.pool_ = pool_;
  return changed;
}

Vector Vector::with_nulls(Flags nulls) const {
  return with_elements(layout_, elements_, std::move(nulls));
}

Vector Vector::in_layout(Layout layout) const {
  if (layout == layout_) return *this;
  Buffer<std::byte> converted(size_ * element_bytes(layout));
  with_integer_element(layout_, [&](auto* from) {
    with_element(layout, [&](auto* to) {
      convert(data<ElementOf<decltype(from)>>(), reinterpret_cast<decltype(to)>(converted.data()),
              size_);
    });
  });
  return with_elements(layout, std::move(converted), nulls_);
}

Vector Vector::with_tight_range() const {
  if (size_ == 0 || layout_ == Layout::Float || is_text()) return *this;
  if (layout_ == Layout::Int128) {
    const bool fits = std::all_of(data<Int128>(), data<Int128>() + size_, fits_64_bits);
    return fits ? in_layout(Layout::Int64).with_tight_range() : *this;
  }
  Vector measured = *this;
  measured.range_ = visit_narrow([&](const auto* elements) { return measure(elements, size_); });
  return measured;
}

Vector Vector::narrowed() const {
  Vector measured = with_tight_range();
  if (measured.layout_ > Layout::Int64) return measured;
  return measured.in_layout(measured.range_.narrowest_layout());
}

Vector Vector::with_compact_pool() const {
  if (!is_text() || pool_->size() <= size_) return *this;
  const TextReader text(*this);
  TextPoolBuilder pool;
  if (nulls_.empty()) {
    pool.add_entries(*pool_, elements<uint32_t>());
  } else {
    for (size_t row = 0; row < size_; ++row) pool.add_padded(is_null(row) ? "" : text[row]);
  }
  return of_text(pool.finish()).with_nulls(nulls_);
}

Vector Vector::slice(size_t first, size_t count) const {
  const size_t width = element_bytes(layout_);
  return with_elements(layout_, elements_.slice(first * width, count * width),
                       nulls_.empty() ? Flags() : nulls_.slice(first, count));
}

Vector Vector::select(const Selection& rows) const {
  auto gathered =
      visit([&](const auto* elements) { return gather(elements, rows).template as<std::byte>(); });
  return with_elements(layout_, std::move(gathered),
                       nulls_.empty() ? Flags() : gather(nulls_.data(), rows));
}

Value Vector::value(size_t row) const {
  if (is_null(row)) return {};
  if (layout_ == Layout::Float) return Value::of_float(data<double>()[row]);
  const Int128 number = visit([&](const auto* elements) { return Int128(elements[row]); });
  if (!is_text()) return Value::of_integer(number);
  return Value::of_text(std::string((*pool_)[static_cast<size_t>(number)]));
}

Flags either_null(const Flags& left, const Flags& right) {
  if (left.empty()) return right;
  if (right.empty()) return left;
  Flags united(left.size());
  unite(left.data(), right.data(), united.data(), left.size());
  return united;
}

}  // namespace ampsim
