#include "amp/operators/keys/key_equality.hpp"

#include "amp/operators/text_words.hpp"
#include "core/kernel.hpp"
#include "core/row_hash.hpp"
#include "core/text.hpp"

namespace ampsim::amp {
namespace {

constexpr uint64_t kNullHash = 0x2545F4914F6CDD1DULL;

// `text` must be readable for a word past its end.
template <bool kFoldCase>
uint64_t hash_bytes(std::string_view text, uint64_t& seen_bits) {
  uint64_t hash = hash_integer(static_cast<int64_t>(text.size()));
  const auto absorb = [&](uint64_t word) {
    seen_bits |= word;
    const uint64_t mixed = hash ^ (kFoldCase ? ascii_upper_word(word) : word);
    const UnsignedInt128 product = UnsignedInt128{mixed} * 0x9E3779B97F4A7C15ULL;
    hash = static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  };
  for (; text.size() > kWordBytes; text.remove_prefix(kWordBytes)) absorb(load_word(text.data()));
  absorb(load_word(text.data()) & first_bytes_mask(text.size()));
  return hash;
}

uint64_t hash_string(std::string_view text, Collation collation) {
  uint64_t seen_bits = 0;
  if (collation != Collation::Binary) text = trim_trailing_blanks(text);
  if (collation != Collation::CaseBlind) return hash_bytes<false>(text, seen_bits);
  const uint64_t hash = hash_bytes<true>(text, seen_bits);
  if (is_ascii_word(seen_bits)) return hash;
  const std::string padded = to_upper(text).append(kWordBytes, ' ');
  return hash_bytes<true>({padded.data(), padded.size() - kWordBytes}, seen_bits);
}

Buffer<uint64_t> hash_column(const Vector& column, Collation collation) {
  if (!column.is_text()) return hash_values(column);
  if (2 * column.pool()->size() < column.size()) {
    return gather(hash_column(Vector::of_text(column.pool()), collation).data(),
                  column.elements<uint32_t>());
  }
  const Buffer<std::string_view> strings = fetch_strings(column);
  Buffer<uint64_t> hashes(strings.size());
  for (size_t row = 0; row < strings.size(); ++row) {
    hashes[row] = hash_string(strings[row], collation);
  }
  return hashes;
}

AMPSIM_KERNEL void hash_nulls(const uint8_t* nulls, uint64_t* __restrict hashes, size_t count) {
  for (size_t row = 0; row < count; ++row) hashes[row] = nulls[row] != 0 ? kNullHash : hashes[row];
}

AMPSIM_KERNEL void combine_hashes(const uint64_t* more, uint64_t* __restrict hashes, size_t count) {
  for (size_t row = 0; row < count; ++row) {
    hashes[row] = hash_integer(static_cast<int64_t>(hashes[row])) + more[row];
  }
}

bool same_bytes(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  uint64_t difference = 0;
  size_t done = 0;
  const auto next = [&] { return load_word(left.data() + done) ^ load_word(right.data() + done); };
  for (; done + kWordBytes < left.size(); done += kWordBytes) difference |= next();
  return (difference | (next() & first_bytes_mask(left.size() - done))) == 0;
}

void compare_strings(const Vector& left, const Vector& right, Collation collation,
                     uint8_t* __restrict differ) {
  const Buffer<std::string_view> lefts = fetch_strings(left);
  const Buffer<std::string_view> rights = fetch_strings(right);
  for (size_t row = 0; row < lefts.size(); ++row) {
    differ[row] = !same_bytes(lefts[row], rights[row]) &&
                  compare_text(lefts[row], rights[row], collation) != 0;
  }
}

template <class Element>
AMPSIM_KERNEL void compare_numbers(const Element* left, const Element* right, size_t count,
                                   uint8_t* __restrict differ) {
  for (size_t row = 0; row < count; ++row) differ[row] = left[row] != right[row];
}

AMPSIM_KERNEL void compare_nulls(const uint8_t* left, const uint8_t* right, size_t count,
                                 uint8_t* __restrict differ) {
  for (size_t row = 0; row < count; ++row) {
    differ[row] = (left[row] ^ right[row]) | (differ[row] & (left[row] ^ 1));
  }
}

Flags nulls_of(const Vector& column) {
  return column.may_have_nulls() ? column.nulls() : Flags(column.size(), 0);
}

Flags differing_values(const Vector& left, const Vector& right, Collation collation) {
  const size_t count = left.size();
  Flags differ(count);
  if (left.is_text()) {
    compare_strings(left, right, collation, differ.data());
  } else {
    const Layout layout = std::max(left.layout(), right.layout());
    const Vector others = right.in_layout(layout);
    left.in_layout(layout).visit([&](const auto* values) {
      compare_numbers(values, others.data<ElementOf<decltype(values)>>(), count, differ.data());
    });
  }
  if (left.may_have_nulls() || right.may_have_nulls()) {
    compare_nulls(nulls_of(left).data(), nulls_of(right).data(), count, differ.data());
  }
  return differ;
}

}  // namespace

Buffer<uint64_t> hash_keys(const Batch& keys, std::span<const Type> types) {
  Buffer<uint64_t> hashes;
  for (size_t index = 0; index < types.size(); ++index) {
    const Vector& column = keys.column(index);
    Buffer<uint64_t> more = hash_column(column, types[index].collation());
    if (column.may_have_nulls()) hash_nulls(column.nulls().data(), more.data(), more.size());
    if (index == 0) {
      hashes = more;
    } else {
      combine_hashes(more.data(), hashes.data(), more.size());
    }
  }
  return hashes;
}

Flags differing_keys(const Batch& left, const Batch& right, std::span<const Type> types) {
  Flags differ;
  for (size_t index = 0; index < types.size(); ++index) {
    differ = either_null(differ, differing_values(left.column(index), right.column(index),
                                                  types[index].collation()));
  }
  return differ;
}

}  // namespace ampsim::amp
