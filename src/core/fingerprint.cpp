#include "core/fingerprint.hpp"

#include "core/kernel.hpp"
#include "core/letter_case.hpp"
#include "core/row_hash.hpp"
#include "core/text.hpp"
#include "core/text_words.hpp"

namespace ampsim {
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

void fingerprint_strings(const Vector& text, Collation collation, uint64_t* __restrict hashes) {
  const bool is_blind = collation == Collation::CaseBlind;
  const bool folds_words = is_blind && text.pool()->is_ascii();
  const Vector hashed = is_blind && !folds_words ? with_letter_case(text, LetterCase::Upper) : text;
  for (std::string_view string : fetch_strings(hashed)) {
    if (collation != Collation::Binary) string = trim_trailing_blanks(string);
    *hashes++ = folds_words ? hash_bytes<true>(string) : hash_bytes<false>(string);
  }
}

Buffer<uint64_t> fingerprint_column(const Vector& column, Collation collation) {
  if (!column.is_text()) return hash_values(column);
  if (2 * column.pool()->size() < column.size()) {
    return gather(fingerprint_column(Vector::of_text(column.pool()), collation).data(),
                  column.elements<uint32_t>());
  }
  Buffer<uint64_t> hashes(column.size());
  for (size_t first = 0; first < column.size(); first += kBatchRows) {
    fingerprint_strings(column.slice(first, std::min(kBatchRows, column.size() - first)), collation,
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

}  // namespace

Buffer<uint64_t> fingerprints(const Batch& keys, std::span<const Type> types) {
  Buffer<uint64_t> hashes;
  for (size_t index = 0; index < types.size(); ++index) {
    const Vector& column = keys.column(index);
    Buffer<uint64_t> more = fingerprint_column(column, types[index].collation());
    if (column.may_have_nulls()) hash_nulls(column.nulls().data(), more.data(), more.size());
    if (index == 0) {
      hashes = more;
    } else {
      combine_hashes(more.data(), hashes.data(), more.size());
    }
  }
  return hashes;
}

}  // namespace ampsim
