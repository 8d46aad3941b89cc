#include "amp/operators/keys/key_packing.hpp"

#include <bit>

#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

// One word is taken by NULL and one by kOutside.
constexpr Range kWidestRange{INT64_MIN + 2, INT64_MAX};
// Leaving the top bit clear keeps a compound key from looking like kOutside.
constexpr int kCompoundBits = 63;

bool contains(Range outer, Range inner) {
  return outer.min <= inner.min && inner.max <= outer.max;
}

template <bool kFirst, bool kNullable, class Element>
AMPSIM_KERNEL void pack_field(const Element* values, const uint8_t* nulls, size_t count,
                              Range range, int shift, uint64_t* __restrict words) {
  const uint64_t span = span_of(range);
  for (size_t row = 0; row < count; ++row) {
    const uint64_t distance = static_cast<uint64_t>(values[row]) - static_cast<uint64_t>(range.min);
    uint64_t field = distance <= span ? (distance + 1) << shift : KeyPacking::kOutside;
    if constexpr (std::is_same_v<Element, Int128>) {
      if (values[row] != static_cast<int64_t>(values[row])) field = KeyPacking::kOutside;
    }
    if constexpr (kNullable) field &= uint64_t{nulls[row]} - 1;
    words[row] = kFirst ? field : words[row] | field;
  }
}

template <bool kFirst>
void pack_column(const Vector& column, Range range, int shift, uint64_t* words) {
  with_integer_element(column.layout(), [&](auto* tag) {
    const auto* values = column.data<ElementOf<decltype(tag)>>();
    if (column.may_have_nulls()) {
      pack_field<kFirst, true>(values, column.nulls().data(), column.size(), range, shift, words);
    } else {
      pack_field<kFirst, false>(values, nullptr, column.size(), range, shift, words);
    }
  });
}

}  // namespace

std::optional<KeyPacking> KeyPacking::of_ranges(std::span<const Range> ranges) {
  KeyPacking packing;
  int bits = 0;
  for (const Range range : ranges) {
    if (span_of(range) > span_of(kWidestRange)) return std::nullopt;
    const int shift = bits;
    bits += static_cast<int>(std::bit_width(span_of(range) + 1));
    if (ranges.size() > 1 && bits > kCompoundBits) return std::nullopt;
    packing.ranges_.push_back(range);
    packing.shifts_.push_back(shift);
    packing.domain_ = (span_of(range) + 2) << shift;
  }
  return packing;
}

KeyPacking KeyPacking::widened() const {
  std::vector<Range> ranges = ranges_;
  if (ranges.size() == 1) {
    ranges.front() = with_margin(ranges.front(), UINT64_MAX);
  } else {
    const auto spare_bits = kCompoundBits - static_cast<int>(std::bit_width(domain_ - 1));
    const int share = spare_bits / static_cast<int>(ranges.size());
    for (Range& range : ranges) {
      const uint64_t field_values = uint64_t{1} << (std::bit_width(span_of(range) + 1) + share);
      range = with_margin(range, (field_values - span_of(range) - 2) / 2);
    }
  }
  return of_ranges(ranges).value_or(*this);
}

bool KeyPacking::covers(std::span<const Vector> columns) const {
  for (size_t index = 0; index < columns.size(); ++index) {
    const auto fits = [&](const Vector& column) {
      return column.layout() <= Layout::Int64 && contains(ranges_[index], column.range());
    };
    if (!fits(columns[index]) && !fits(columns[index].with_tight_range())) return false;
  }
  return true;
}

Words KeyPacking::pack(std::span<const Vector> columns) const {
  Words words(columns.front().size());
  pack_column<true>(columns.front(), ranges_.front(), 0, words.data());
  for (size_t index = 1; index < columns.size(); ++index) {
    pack_column<false>(columns[index], ranges_[index], shifts_[index], words.data());
  }
  return words;
}

Range with_margin(Range range, uint64_t margin) {
  const Range limits = kWidestRange.joined(range);
  return {static_cast<int64_t>(std::max<Int128>(Int128{range.min} - margin, limits.min)),
          static_cast<int64_t>(std::min<Int128>(Int128{range.max} + margin, limits.max))};
}

}  // namespace ampsim::amp
