#pragma once

#include <memory>

#include "core/selection.hpp"

// Tables that number 64-bit words, each of which stands for one key. Ids run from 0 without gaps.
namespace ampsim::amp {

using Words = Buffer<uint64_t>;

struct Insertion {
  Selection ids;       // One for each row.
  Selection new_rows;  // The first row of each word that was new, in order of id.
};

struct Matches {
  Selection rows;  // Ascending.
  Selection ids;   // One for each of `rows`.

  // From and to an id for every row, kNoRow where it has no match.
  static Matches of_all_rows(const Selection& ids);
  Selection for_all_rows(size_t row_count) const;
};

class WordIndex {
 public:
  virtual ~WordIndex() = default;

  virtual Insertion insert(const Words& words) = 0;
  virtual Matches find(const Words& words) = 0;
};

using WordIndexPointer = std::unique_ptr<WordIndex>;

// An array with an entry for each word below `domain`. Ids follow the order of first appearance.
WordIndexPointer make_direct_index(uint64_t domain);

// A bit for each word below `domain`, which stays in the cache where that array would not. It
// takes only one insertion, and numbers the words in ascending order.
WordIndexPointer make_bitmap_index(uint64_t domain);

// Open addressing, for any words. Ids follow the order of first appearance.
WordIndexPointer make_growing_hash_index(size_t expected_words);

// The same for words that all come at once, with a filter that turns most misses away. If `word +
// word_offset` is a table's primary index, reading that table walks this index from front to back.
WordIndexPointer make_fixed_hash_index(size_t most_words, uint64_t word_offset, uint32_t amp_count);

}  // namespace ampsim::amp
