#include "amp/storage/writing/text_encoding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/row_hash.hpp"
#include "core/text_words.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kRowsPerDictionaryEntry = 8;

// Rows come in hash order and their text in order of arrival, so nearly every read would miss the
// cache. An entry's offset is fetched twice this far ahead, and its bytes this far.
constexpr size_t kPrefetchRows = 16;

// The next two functions read past the end of a string, which the padding of every pool allows.

// Unlike hash_text, it tells letter case and trailing blanks apart. It is one to one on strings of
// one length up to a word, so those need no comparing.
uint64_t hash_bytes(std::string_view text) {
  uint64_t hash = text.size();
  for (size_t start = 0; start < text.size(); start += kWordBytes) {
    const uint64_t word = load_word(text.data() + start) & first_bytes_mask(text.size() - start);
    hash = hash_integer(static_cast<int64_t>(std::rotl(hash, 29) ^ word));
  }
  return hash;
}

// A copy of a fixed size spares the call, and the branches on a length that cannot be foreseen.
uint32_t add_entry(TextPoolBuilder& pool, std::string_view text) {
  if (text.empty() || text.size() > kBufferPadding) return pool.add(text);
  std::memcpy(pool.extend(text.size()), text.data(), kBufferPadding);
  return pool.end_entry();
}

// Among n rows of d values, about n * n / 2d values come twice. It errs towards yes.
bool may_suit_dictionary(const TextPoolBuilder& entries, const Selection& codes) {
  const auto rows = static_cast<double>(codes.size());
  Buffer<uint64_t> sample(static_cast<size_t>(4 * std::sqrt(rows)));
  for (size_t draw = 0; draw < sample.size(); ++draw) {
    const size_t row = (hash_integer(static_cast<int64_t>(draw)) >> 32) * codes.size() >> 32;
    sample[draw] = hash_bytes(entries[codes[row]]);
  }
  std::sort(sample.begin(), sample.end());
  double once = 0;
  double twice = 0;
  for (uint64_t* first = sample.begin(); first != sample.end();) {
    const uint64_t* start = std::exchange(first, std::upper_bound(first, sample.end(), *first));
    once += first - start == 1;
    twice += first - start == 2;
  }
  return once * once * kRowsPerDictionaryEntry <= 4 * (twice + 1) * rows;
}

Vector with_sorted_dictionary(const TextPoolBuilder& entries, const Selection& codes) {
  Selection order = consecutive_rows(0, entries.size());
  std::sort(order.begin(), order.end(),
            [&](uint32_t left, uint32_t right) { return entries[left] < entries[right]; });
  TextPoolBuilder sorted;
  Buffer<uint32_t> positions(order.size());
  for (const uint32_t entry : order) positions[entry] = sorted.add(entries[entry]);
  return Vector::of_text(sorted.finish(true), Vector(positions).narrowed().select(codes));
}

}  // namespace

inline uint32_t TextColumnBuilder::code_of(std::string_view text) {
  if (slots_.empty()) return add_entry(pool_, text);
  const uint64_t hash = hash_bytes(text);
  for (size_t index = first_slot(hash);; index = next_slot(index)) {
    Slot& slot = slots_[index];
    if (slot.code == kNoCode) return add_distinct(slot, hash, text);
    if (slot.hash != hash || slot.length != text.size()) continue;
    if (text.size() <= kWordBytes || pool_[slot.code] == text) return slot.code;
  }
}

uint32_t TextColumnBuilder::add_distinct(Slot& slot, uint64_t hash, std::string_view text) {
  const uint32_t code = add_entry(pool_, text);
  slot = {hash, static_cast<uint32_t>(text.size()), code};
  if (pool_.size() > most_entries_) {
    slots_ = {};
  } else if (4 * pool_.size() > slots_.size()) {
    for (const Slot& old : std::exchange(slots_, Buffer<Slot>(4 * slots_.size(), Slot()))) {
      if (old.code != kNoCode) free_slot(old.hash) = old;
    }
  }
  return code;
}

TextColumnBuilder::Slot& TextColumnBuilder::free_slot(uint64_t hash) {
  size_t index = first_slot(hash);
  while (slots_[index].code != kNoCode) index = next_slot(index);
  return slots_[index];
}

void TextColumnBuilder::append(const Vector& text) {
  if (text.may_have_nulls()) {
    nulls_.resize(codes_.size(), 0);
    nulls_.append(text.nulls().data(), text.size());
  }
  const TextPool& source = *text.pool();
  // A large dictionary may come with only a few rows, and then clearing its translation costs more.
  if (source.is_dictionary() && text.pool() != translated_pool_ &&
      source.size() <= 64 * text.size()) {
    translated_pool_ = text.pool();
    translation_.assign(source.size(), kNoCode);
  }
  const bool translates = text.pool() == translated_pool_;
  const Selection entries = text.elements<uint32_t>();
  uint32_t* codes = codes_.extend(entries.size());
  for (size_t row = 0; row < entries.size(); ++row) {
    const bool null = text.is_null(row);
    if (!translates || null) {
      codes[row] = code_of(null ? std::string_view() : source[entries[row]]);
      continue;
    }
    uint32_t& known = translation_[entries[row]];
    if (known == kNoCode) known = code_of(source[entries[row]]);
    codes[row] = known;
  }
}

void TextColumnBuilder::drop_repeated_entries(Selection& codes) {
  const TextPoolPointer entries = pool_.finish();
  slots_ = Buffer<Slot>(4 * kCachedEntries, Slot());
  most_entries_ = codes.size() / kRowsPerDictionaryEntry;
  Selection new_codes(entries->size());
  for (size_t entry = 0; entry < entries->size(); ++entry)
    new_codes[entry] = code_of((*entries)[entry]);
  codes = gather(new_codes.data(), codes);
}

Vector TextColumnBuilder::finish() {
  Selection codes = codes_.finish();
  const bool has_room = codes.size() > kCachedEntries * kRowsPerDictionaryEntry;
  if (slots_.empty() && has_room && may_suit_dictionary(pool_, codes)) drop_repeated_entries(codes);
  const bool is_dictionary =
      !slots_.empty() && pool_.size() * kRowsPerDictionaryEntry <= codes.size();
  Vector text = is_dictionary ? with_sorted_dictionary(pool_, codes)
                              : Vector::of_text(pool_.finish(), Vector(codes));
  if (!nulls_.empty()) {
    nulls_.resize(codes.size(), 0);
    text = text.with_nulls(nulls_.finish());
  }
  *this = TextColumnBuilder();
  return text;
}

TextPoolPointer in_row_order(const Vector& text) {
  const TextPool& pool = *text.pool();
  const Selection codes = text.elements<uint32_t>();
  const uint32_t* offsets = pool.offsets().data();
  TextPoolBuilder ordered;
  for (size_t row = 0; row < codes.size(); ++row) {
    if (row + 2 * kPrefetchRows < codes.size()) {
      __builtin_prefetch(offsets + codes[row + 2 * kPrefetchRows]);
      const char* coming = pool[codes[row + kPrefetchRows]].data();
      __builtin_prefetch(coming);
      __builtin_prefetch(coming + kBufferPadding - 1);
    }
    add_entry(ordered, pool[codes[row]]);
  }
  return ordered.finish();
}

}  // namespace ampsim::amp
