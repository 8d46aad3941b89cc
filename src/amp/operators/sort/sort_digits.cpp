#include "amp/operators/sort/sort_digits.hpp"

#include <bit>

#include "amp/operators/keys/key_packing.hpp"
#include "amp/operators/sort/row_order.hpp"
#include "core/kernel.hpp"
#include "core/letter_case.hpp"
#include "core/text.hpp"
#include "core/text_words.hpp"

namespace ampsim::amp {
namespace {

constexpr int kWordBits = 64;

// Where some bits of a key go in a digit.
struct Placement {
  int bits;
  int shift;
  bool inverted;

  uint64_t mask() const { return (uint64_t{1} << bits) - 1; }
  uint64_t place(uint64_t value) const { return ((inverted ? ~value : value) & mask()) << shift; }
};

template <class Element>
AMPSIM_KERNEL void place_integers(const Element* values, size_t count, int64_t least,
                                  int later_bits, Placement placement,
                                  uint64_t* __restrict digits) {
  for (size_t row = 0; row < count; ++row) {
    const uint64_t distance = static_cast<uint64_t>(values[row]) - static_cast<uint64_t>(least);
    digits[row] |= placement.place(distance >> later_bits);
  }
}

// All NULLs must tie, whatever their elements hold.
void clear_null_rows(const Flags& nulls, Placement placement, uint64_t* __restrict digits) {
  const uint64_t field = placement.mask() << placement.shift;
  for (size_t row = 0; row < nulls.size(); ++row) digits[row] &= ~(field * nulls[row]);
}

// Returns whether any string has bytes after these.
bool place_text(const Vector& text, size_t offset, Collation collation, Placement placement,
                uint64_t* __restrict digits) {
  bool has_more = false;
  for (size_t first = 0; first < text.size(); first += kBatchRows) {
    const Vector part = text.slice(first, std::min(kBatchRows, text.size() - first));
    for (const uint64_t word : ordered_words(part, offset, collation)) {
      *digits++ |= placement.place(word >> (kWordBits - placement.bits));
    }
    const TextReader strings(part);
    for (size_t row = 0; row < part.size() && !has_more; ++row) {
      has_more = strings[row].size() > offset + placement.bits / 8;
    }
  }
  return has_more;
}

template <class Element, class Convert>
Vector converted(const Vector& values, Convert convert) {
  Buffer<int64_t> integers(values.size());
  std::transform(values.data<Element>(), values.data<Element>() + values.size(), integers.begin(),
                 convert);
  return Vector(integers).with_nulls(values.nulls());
}

// Each row's place among the distinct entries of its pool.
Vector dictionary_ranks(const SortColumn& column) {
  const SortColumn entries{Vector::of_text(column.values.pool()), column.collation};
  const RowOrder order = sort_rows({&entries, 1}, entries.values.size());
  Buffer<int32_t> ranks(order.rows.size());
  int32_t rank = 0;
  for (size_t index = 0; index < ranks.size(); ++index) {
    rank += order.differs[index];
    ranks[order.rows[index]] = rank;
  }
  return Vector(gather(ranks.data(), column.values.elements<uint32_t>()))
      .with_nulls(column.values.nulls());
}

bool has_only_ascii(const Vector& text) {
  if (text.pool()->is_ascii()) return true;
  const TextReader strings(text);
  for (size_t row = 0; row < text.size(); ++row) {
    if (!is_ascii(strings[row])) return false;
  }
  return true;
}

// Bytes at the start in which all rows agree need no sorting.
size_t common_prefix(const Vector& text) {
  const TextReader strings(text);
  const std::string_view first = strings[0];
  size_t shared = first.size();
  for (size_t row = 1; row < text.size() && shared > 0; ++row) {
    const std::string_view string = strings[row];
    shared = std::min(shared, string.size());
    for (size_t at = 0; at < shared; at += kWordBytes) {
      const uint64_t difference = load_word(first.data() + at) ^ load_word(string.data() + at);
      if (difference != 0) shared = std::min(shared, at + std::countr_zero(difference) / 8);
    }
  }
  return shared;
}

Vector byte_lengths(const Vector& text) {
  const TextReader strings(text);
  Buffer<int64_t> lengths(text.size());
  for (size_t row = 0; row < text.size(); ++row) {
    lengths[row] = static_cast<int64_t>(strings[row].size());
  }
  return Vector(lengths).with_nulls(text.nulls());
}

}  // namespace

Vector ordered_floats(const Vector& floats) {
  return converted<double>(floats, ordered_bits);
}

SortDigits::SortDigits(std::span<const SortColumn> columns, int digit_bits)
    : columns_(columns), digit_bits_(digit_bits) {}

Buffer<uint64_t> SortDigits::next(const Selection& rows) {
  Buffer<uint64_t> digits(rows.size(), 0);
  int used = 0;
  while (!done()) {
    if (parts_.empty()) {
      expand(columns_.front());
      columns_ = columns_.subspan(1);
      continue;
    }
    Part& part = parts_.front();
    const int room = digit_bits_ - used;
    const int bits = part.values.is_text() ? room / 8 * 8 : std::min(room, part.bits);
    if (bits == 0) break;
    used += bits;
    const Placement placement{bits, kWordBits - used, part.descending};
    const Vector values = part.values.select(rows);
    bool continues = false;
    if (values.is_text()) {
      continues = place_text(values, part.offset, part.collation, placement, digits.data());
      part.offset += bits / 8;
    } else {
      part.bits -= bits;
      continues = part.bits > 0;
      values.visit_narrow([&](const auto* integers) {
        place_integers(integers, rows.size(), part.least, part.bits, placement, digits.data());
      });
    }
    clear_null_rows(values.nulls(), placement, digits.data());
    if (!continues) parts_.pop_front();
  }
  return digits;
}

void SortDigits::expand(const SortColumn& column) {
  if (column.values.may_have_nulls()) {
    add_integers(Vector::of_flags(column.values.nulls()), column.nulls_first);
  }
  if (column.values.is_text()) return add_text(column);
  const Vector values = column.values.with_tight_range();
  if (values.layout() == Layout::Float) {
    add_integers(ordered_floats(values), column.descending);
  } else if (values.layout() == Layout::Int128) {
    const auto high = [](Int128 value) { return static_cast<int64_t>(value >> kWordBits); };
    const auto low = [](Int128 value) { return static_cast<int64_t>(value) ^ INT64_MIN; };
    add_integers(converted<Int128>(values, high), column.descending);
    add_integers(converted<Int128>(values, low), column.descending);
  } else {
    add_integers(values, column.descending);
  }
}

void SortDigits::add_integers(const Vector& values, bool descending) {
  const Range range = values.with_tight_range().range();
  const auto bits = static_cast<int>(std::bit_width(span_of(range)));
  if (bits > 0) parts_.push_back({values, descending, range.min, bits});
}

void SortDigits::add_text(const SortColumn& column) {
  const Vector& text = column.values;
  if (2 * text.pool()->size() <= text.size()) {
    return add_integers(dictionary_ranks(column), column.descending);
  }
  // Capitals outside ASCII cannot be found a word at a time.
  const bool needs_capitals = column.collation == Collation::CaseBlind && !has_only_ascii(text);
  const Vector sorted = needs_capitals ? with_letter_case(text, LetterCase::Upper) : text;
  parts_.push_back({.values = sorted,
                    .descending = column.descending,
                    .collation = column.collation,
                    .offset = common_prefix(sorted)});
  // Bytes are padded with zeros, and their length tells those from real ones.
  if (column.collation == Collation::Binary) add_integers(byte_lengths(text), column.descending);
}

}  // namespace ampsim::amp
