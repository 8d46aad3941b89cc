#include "amp/storage/writing/text_encoding.hpp"

#include <bit>
#include <vector>

#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kRowsPerDictionaryEntry = 8;
// Rows come in hash order and their text in order of arrival, so nearly every read would miss the
// cache. An entry's offset is fetched twice this far ahead, and its bytes this far.
constexpr size_t kPrefetchRows = 12;

// Numbers distinct strings, compared byte for byte, in order of first sight.
class DistinctStrings {
 public:
  uint32_t code_of(std::string_view text) {
    // Unlike hash_text, this tells letter case and trailing blanks apart.
    const auto hash = static_cast<uint32_t>(hash_bytes(text) >> 32);
    for (size_t index = hash;; ++index) {
      Slot& slot = slots_[index & (slots_.size() - 1)];
      if (slot.code == kFree) return add(slot, hash, text);
      if (slot.hash == hash && strings_[slot.code] == text) return slot.code;
    }
  }

  const std::vector<std::string_view>& strings() const { return strings_; }

 private:
  static constexpr uint32_t kFree = UINT32_MAX;

  struct Slot {
    uint32_t hash = 0;
    uint32_t code = kFree;
  };

  // Reads whole words, which the padding of every pool allows.
  static uint64_t hash_bytes(std::string_view text) {
    uint64_t hash = text.size();
    for (size_t start = 0; start < text.size(); start += sizeof(uint64_t)) {
      uint64_t word = 0;
      std::memcpy(&word, text.data() + start, sizeof word);
      word <<= 8 * (sizeof word - std::min(sizeof word, text.size() - start));
      hash = hash_integer(static_cast<int64_t>(std::rotl(hash, 29) ^ word));
    }
    return hash;
  }

  uint32_t add(Slot& slot, uint32_t hash, std::string_view text) {
    const auto code = static_cast<uint32_t>(strings_.size());
    slot = {hash, code};
    strings_.push_back(text);
    if (4 * strings_.size() > slots_.size()) grow();
    return code;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.code == kFree) continue;
      size_t index = slot.hash;
      while (slots_[index & (slots_.size() - 1)].code != kFree) ++index;
      slots_[index & (slots_.size() - 1)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<std::string_view> strings_;
};

// Each row's position in its pool. NULL rows point one past its last entry.
Selection entries_of(const Vector& text) {
  const Selection codes = text.elements<uint32_t>();
  if (!text.may_have_nulls()) return codes;
  const auto null_entry = static_cast<uint32_t>(text.pool()->size());
  Selection entries(codes.size());
  for (size_t row = 0; row < codes.size(); ++row) {
    entries[row] = text.nulls()[row] != 0 ? null_entry : codes[row];
  }
  return entries;
}

// Returns the pool, and sets the position that each string has in it.
TextPoolPointer sorted_pool(const std::vector<std::string_view>& strings,
                            std::vector<uint32_t>& positions) {
  Selection order = consecutive_rows(0, strings.size());
  std::sort(order.begin(), order.end(),
            [&](uint32_t left, uint32_t right) { return strings[left] < strings[right]; });
  TextPoolBuilder pool;
  positions.resize(strings.size());
  for (const uint32_t index : order) positions[index] = pool.add(strings[index]);
  return pool.finish(true);
}

}  // namespace

std::optional<Vector> as_dictionary(const Vector& text) {
  const size_t most_entries = text.size() / kRowsPerDictionaryEntry;
  if (most_entries == 0) return std::nullopt;
  // The pool may be a large one that another table's segment lent to a few rows.
  const Vector compact = text.pool()->size() > 2 * text.size() ? text.with_compact_pool() : text;
  const TextPool& pool = *compact.pool();
  const Selection entries = entries_of(compact);

  // Going through the pool, not the rows, reads the text in order and each entry only once.
  Flags used(pool.size() + 1, 0);
  for (const uint32_t entry : entries) used[entry] = 1;
  DistinctStrings distinct;
  Buffer<uint32_t> codes(used.size(), 0);
  for (size_t entry = 0; entry < used.size(); ++entry) {
    if (used[entry] == 0) continue;
    codes[entry] = distinct.code_of(entry < pool.size() ? pool[entry] : std::string_view());
    if (distinct.strings().size() > most_entries) return std::nullopt;
  }

  std::vector<uint32_t> positions;
  TextPoolPointer dictionary = sorted_pool(distinct.strings(), positions);
  for (uint32_t& code : codes) code = positions[code];
  return Vector::of_text(std::move(dictionary), Vector(codes).narrowed().select(entries));
}

TextPoolPointer in_row_order(const Vector& text) {
  const TextPool& pool = *text.pool();
  const Selection codes = text.elements<uint32_t>();
  const uint32_t* offsets = pool.offsets().data();
  TextPoolBuilder ordered;
  for (size_t row = 0; row < codes.size(); ++row) {
    if (row + 2 * kPrefetchRows < codes.size()) {
      __builtin_prefetch(offsets + codes[row + 2 * kPrefetchRows]);
      const std::string_view coming = pool[codes[row + kPrefetchRows]];
      __builtin_prefetch(coming.data());
      __builtin_prefetch(coming.data() + coming.size());
    }
    ordered.add(text.is_null(row) ? std::string_view() : pool[codes[row]]);
  }
  return ordered.finish();
}

}  // namespace ampsim::amp
