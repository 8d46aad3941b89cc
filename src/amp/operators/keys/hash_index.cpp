#include "amp/operators/keys/bloom_filter.hpp"
#include "amp/operators/keys/runs.hpp"
#include "amp/operators/keys/word_index.hpp"
#include "amp/operators/rows.hpp"
#include "core/error.hpp"
#include "core/kernel.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

// A word's hash is hash_integer(word + offset) * multiplier, and its top bits choose the slot.
// An AMP's rows share the top bits of hash_integer(key). Multiplying by the AMP count drops just
// those and keeps the rows' stored order; a large odd multiplier keeps no order at all.
struct Hashing {
  uint64_t offset = 0;
  uint64_t multiplier = 0xBF58476D1CE4E5B9ULL;

  uint64_t operator()(uint64_t word) const {
    return hash_integer(static_cast<int64_t>(word + offset)) * multiplier;
  }
  bool operator==(const Hashing&) const = default;
};

struct __attribute__((packed, aligned(4))) Slot {
  uint64_t word;
  uint32_t id;  // kNoRow while the slot is empty.
};

AMPSIM_KERNEL void hash_words(const uint64_t* words, size_t count, Hashing hashing,
                              uint64_t* __restrict hashes) {
  for (size_t row = 0; row < count; ++row) hashes[row] = hashing(words[row]);
}

AMPSIM_KERNEL void locate_slots(const uint64_t* hashes, size_t count, uint32_t capacity,
                                uint32_t* __restrict positions) {
  for (size_t row = 0; row < count; ++row) positions[row] = position_of_hash(hashes[row], capacity);
}

AMPSIM_KERNEL bool mostly_rise(const uint64_t* hashes, size_t count) {
  size_t rises = 1;
  for (size_t row = 1; row < count; ++row) rises += hashes[row - 1] < hashes[row];
  return 8 * rises >= 7 * count;
}

// The slot that holds the word, or else the empty one where it belongs.
inline size_t slot_for(uint64_t word, size_t position, std::span<const Slot> slots, size_t& steps) {
  for (const Slot* all = slots.data(); (all[position].id != kNoRow) & (all[position].word != word);
       ++steps) {
    if (++position == slots.size()) position = 0;
  }
  return position;
}

// While the table fits a cache, room is cheap and spares the mispredicted branches of collisions.
size_t capacity_for(size_t words) {
  const size_t capacity = std::max(2 * words, std::min<size_t>(4 * words, 1 << 16)) + 1;
  if (capacity >= kNoRow) {
    fail(ErrorCode::LimitExceeded, "One AMP's join or grouping has too many different keys.");
  }
  return capacity;
}

class HashIndex final : public WordIndex {
 public:
  explicit HashIndex(size_t expected_words) { rebuild(expected_words); }
  HashIndex(size_t most_words, Hashing hashing) : hashing_(hashing), is_fixed_(true) {
    rebuild(most_words);
    front_ = {0, 0};
  }

  Insertion insert(const Words& words) override {
    return insert_by_runs(words, [this](const Words& firsts) { return insert_each(firsts); });
  }

  Matches find(const Words& words) override {
    const std::optional<Runs> runs = find_runs(words);
    if (!runs) return find_each(words);
    const Matches firsts = find_each(gather(words.data(), runs->first_rows));
    if (firsts.rows.empty()) return firsts;
    const Selection ids = firsts.for_all_rows(runs->first_rows.size());
    return Matches::of_all_rows(gather(ids.data(), runs->run_of_row));
  }

 private:
  Insertion insert_each(const Words& words) {
    const uint32_t old_size = size_;
    Insertion insertion{Selection(words.size()), Selection(words.size())};
    for (size_t first = 0; first < words.size(); first += kBatchRows) {
      const Words part = words.slice(first, std::min(kBatchRows, words.size() - first));
      if (size_ + part.size() > room_) rebuild(std::max(size_ + part.size(), 3 * size_t{size_}));
      const size_t steps = insert_part(part, first, insertion.ids.data() + first,
                                       insertion.new_rows.data() + (size_ - old_size));
      // Rows from one end of a stored table would crowd into one end of the slots.
      if (steps > 3 * part.size() && hashing_ != Hashing()) {
        hashing_ = Hashing();
        rebuild(room_);
      }
    }
    insertion.new_rows.shrink(size_ - old_size);
    return insertion;
  }

  // Returns how many slots it had to step over.
  size_t insert_part(const Words& words, size_t first_row, uint32_t* __restrict ids,
                     uint32_t* __restrict new_rows) {
    const Words hashes = hashes_of(words);
    const Selection positions = home_slots(hashes);
    filter_.reset();
    if (front_ && !mostly_rise(hashes.data(), hashes.size())) front_.reset();
    if (front_) return append_part(words, hashes, positions, first_row, ids, new_rows);
    Selection unsettled(words.size());
    unsettled.shrink(read_home_slots<true>(words, positions, ids, unsettled.data()));

    const std::span<Slot> slots(slots_.data(), slots_.size());
    uint32_t size = size_;
    size_t steps = 0;
    for (const uint32_t row : unsettled) {
      const uint64_t word = words[row];
      const size_t position = slot_for(word, positions[row], slots, steps);
      const uint32_t id = std::min(uint32_t{slots[position].id}, size);
      slots[position] = {word, id};
      ids[row] = id;
      new_rows[size - size_] = static_cast<uint32_t>(first_row + row);
      size += id == size;
    }
    size_ = size;
    return steps;
  }

  // A table's primary index comes in the order of the slots. A word with the highest hash so far is
  // new, and finds its slot without a search.
  size_t append_part(const Words& words, const Words& hashes, const Selection& positions,
                     size_t first_row, uint32_t* __restrict ids, uint32_t* __restrict new_rows) {
    const std::span<Slot> slots(slots_.data(), slots_.size());
    auto [highest, first_free] = *front_;
    uint32_t size = size_;
    size_t steps = 0;
    for (size_t row = 0; row < words.size(); ++row) {
      size_t position = std::max<size_t>(positions[row], first_free);
      uint32_t id = size;
      if (hashes[row] > highest && position < slots.size()) [[likely]] {
        steps += position - positions[row];
      } else {
        position = slot_for(words[row], positions[row], slots, steps);
        id = std::min(uint32_t{slots[position].id}, size);
      }
      highest = std::max(highest, hashes[row]);
      first_free = std::max(first_free, position + 1);
      slots[position] = {words[row], id};
      ids[row] = id;
      new_rows[size - size_] = static_cast<uint32_t>(first_row + row);
      size += id == size;
    }
    size_ = size;
    front_ = {highest, first_free};
    return steps;
  }

  Matches find_each(const Words& words) {
    const Words hashes = hashes_of(words);
    Matches matches;
    if (is_fixed_ && mostly_missing_) {
      if (!filter_) make_filter();
      const Selection rows = filter_->candidates(hashes);
      matches = Matches::of_all_rows(look_up(keep_rows(words, rows), keep_rows(hashes, rows)));
      matches.rows = keep_rows(rows, matches.rows);
    } else {
      matches = Matches::of_all_rows(look_up(words, hashes));
    }
    mostly_missing_ = 3 * matches.rows.size() < 2 * words.size();
    return matches;
  }

  // All rows take a step together, so that no branch depends on what a slot holds.
  Selection look_up(const Words& words, const Words& hashes) const {
    Selection positions = home_slots(hashes);
    Selection ids(words.size());
    Selection unsettled(words.size());
    size_t count = read_home_slots<false>(words, positions, ids.data(), unsettled.data());
    const auto capacity = static_cast<uint32_t>(slots_.size());
    while (count > 0) {
      const size_t remaining = std::exchange(count, 0);
      for (size_t index = 0; index < remaining; ++index) {
        const uint32_t row = unsettled[index];
        const uint32_t position = positions[row] + 1 == capacity ? 0 : positions[row] + 1;
        const Slot slot = slots_[position];
        positions[row] = position;
        ids[row] = slot.id;
        unsettled[count] = row;
        count += (slot.id != kNoRow) & (slot.word != words[row]);
      }
    }
    return ids;
  }

  // Takes each row's id from its first slot, and lists the rows for which that is not the answer.
  template <bool kInserting>
  size_t read_home_slots(const Words& words, const Selection& positions, uint32_t* __restrict ids,
                         uint32_t* __restrict unsettled) const {
    const size_t count = words.size();
    const Slot* slots = slots_.data();
    size_t listed = 0;
    for (size_t row = 0; row < count; ++row) {
      // The slot after it is likely to be needed too, and may reach into the next cache line.
      const Slot* ahead = slots + positions[row + kPrefetchDistance];
      __builtin_prefetch(ahead);
      __builtin_prefetch(ahead + 2);
      const Slot slot = slots[positions[row]];
      const bool other_word = slot.word != words[row];
      ids[row] = slot.id;
      unsettled[listed] = static_cast<uint32_t>(row);
      listed += kInserting ? other_word | (slot.id == kNoRow) : other_word & (slot.id != kNoRow);
    }
    return listed;
  }

  Words hashes_of(const Words& words) const {
    Words hashes(words.size());
    hash_words(words.data(), words.size(), hashing_, hashes.data());
    return hashes;
  }

  // With some to spare for the prefetches past the last row.
  Selection home_slots(const Words& hashes) const {
    Selection positions(hashes.size() + kPrefetchDistance);
    locate_slots(hashes.data(), hashes.size(), static_cast<uint32_t>(slots_.size()),
                 positions.data());
    std::fill_n(positions.data() + hashes.size(), kPrefetchDistance, 0);
    return positions;
  }

  // Slots are in the order of their hashes, so growing reads and writes memory in sequence.
  void rebuild(size_t room) {
    room_ = room;
    front_.reset();
    Buffer<Slot> old = std::exchange(slots_, Buffer<Slot>(capacity_for(room)));
    std::memset(slots_.data(), 0xFF, slots_.size() * sizeof(Slot));
    if (size_ == 0) return;

    size_t used = 0;
    for (const Slot slot : old) {
      old[used] = slot;
      used += slot.id != kNoRow;
    }
    old.shrink(used);
    const auto capacity = static_cast<uint32_t>(slots_.size());
    for (const Slot slot : old) {
      uint32_t position = position_of_hash(hashing_(slot.word), capacity);
      while (slots_[position].id != kNoRow) position = position + 1 == capacity ? 0 : position + 1;
      slots_[position] = slot;
    }
  }

  void make_filter() {
    filter_.emplace(size_);
    for (size_t first = 0; first < slots_.size(); first += kBatchRows) {
      const Buffer<Slot> part = slots_.slice(first, std::min(kBatchRows, slots_.size() - first));
      Words words(part.size());
      size_t used = 0;
      for (const Slot slot : part) {
        words[used] = slot.word;
        used += slot.id != kNoRow;
      }
      words.shrink(used);
      filter_->add(hashes_of(words));
    }
  }

  // Of words that have come in the order of their hashes.
  struct Front {
    uint64_t highest_hash;
    size_t first_free_slot;
  };

  Hashing hashing_;
  Buffer<Slot> slots_;
  size_t room_ = 0;  // Words that fit before the table must grow.
  uint32_t size_ = 0;
  std::optional<Front> front_;
  bool is_fixed_ = false;
  std::optional<BloomFilter> filter_;  // Made once it is wanted.
  bool mostly_missing_ = false;
};

}  // namespace

WordIndexPointer make_growing_hash_index(size_t expected_words) {
  return std::make_unique<HashIndex>(expected_words);
}

WordIndexPointer make_fixed_hash_index(size_t most_words, uint64_t word_offset,
                                       uint32_t amp_count) {
  return std::make_unique<HashIndex>(most_words, Hashing{word_offset, amp_count});
}

}  // namespace ampsim::amp
