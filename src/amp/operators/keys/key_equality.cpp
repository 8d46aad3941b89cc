#include "amp/operators/keys/key_equality.hpp"

#include "amp/operators/text_words.hpp"
#include "core/kernel.hpp"
#include "core/letter_case.hpp"
#include "core/row_hash.hpp"
#include "core/text.hpp"

namespace ampsim::amp {
namespace {

constexpr uint64_t kNullHash = 0x2545F4914F6CDD1DULL;

// `text` must be readable for a word past its end.
template <bool kFoldCase>
inline uint64_t hash_bytes(std::string_view text) {
  uint64_t hash = hash_integer(static_cast<int64_t>(text.size()));
  const auto absorb = [&](uint64_t word) {
    const uint64_t mixed = hash ^ (kFoldCase ? ascii_upper_word(word) : word);
    const UnsignedInt128 product = UnsignedInt128{mixed} * 0x9E3779B97F4A7C15ULL;
    hash = static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  };
  for (; text.size() > kWordBytes; text.remove_prefix(kWordBytes)) absorb(load_word(text.data()));
  absorb(load_word(text.data()) & first_bytes_mask(text.size()));
  return hash;
}

void hash_strings(const Vector& text, Collation collation, uint64_t* __restrict hashes) {
  const bool is_blind = collation == Collation::CaseBlind;
  const bool folds_words = is_blind && text.pool()->is_ascii();
  const Vector hashed = is_blind && !folds_words ? with_letter_case(text, LetterCase::Upper) : text;
  for (std::string_view string : fetch_strings(hashed)) {
    if (collation != Collation::Binary) string = trim_trailing_blanks(string);
    *hashes++ = folds_words ? hash_bytes<true>(string) : hash_bytes<false>(string);
  }
}

Buffer<uint64_t> hash_column(const Vector& column, Collation collation) {
  if (!column.is_text()) return hash_values(column);
  if (2 * column.pool()->size() < column.size()) {
    return gather(hash_column(Vector::of_text(column.pool()), collation).data(),
                  column.elements<uint32_t>());
  }
  Buffer<uint64_t> hashes(column.size());
  for (size_t first = 0; first < column.size(); first += kBatchRows) {
    hash_strings(column.slice(first, std::min(kBatchRows, column.size() - first)), collation,
                 &hashes[first]);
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
  for (size_t first = 0; first < left.size(); first += kBatchRows) {
    const size_t count = std::min(kBatchRows, left.size() - first);
    const Buffer<std::string_view> lefts = fetch_strings(left.slice(first, count));
    const Buffer<std::string_view> rights = fetch_strings(right.slice(first, count));
    for (size_t row = 0; row < count; ++row) {
      *differ++ = !same_bytes(lefts[row], rights[row]) &&
                  compare_text(lefts[row], rights[row], collation) != 0;
    }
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
