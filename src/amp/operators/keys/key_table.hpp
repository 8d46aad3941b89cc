#pragma once

#include "amp/operators/keys/dictionary_cache.hpp"
#include "amp/operators/keys/key_packing.hpp"
#include "amp/operators/keys/word_index.hpp"
#include "core/vector_builder.hpp"

namespace ampsim::amp {

// Numbers the distinct keys of a join, a grouping or a window's partitions from 0. A key is a row
// of one or more columns; text compares by its type's collation, and NULL equals NULL.
//
// Each key becomes one word for a WordIndex. Integers and little-varied text are packed into the
// word exactly. Any other key's word is its hash, and a match is checked against the stored key.
// The choice follows the data, and is made again when the keys outgrow it.
class KeyTable {
 public:
  // A good guess at the keys spares the index its growing.
  explicit KeyTable(std::vector<Type> types, size_t guessed_keys = 0);

  // Each row's id. New keys are numbered in order of first appearance.
  Selection insert(const Batch& keys);

  // Instead of insert(), when these are all the keys and only find() follows. Ids are in no order.
  Insertion insert_all(const Batch& keys, uint32_t amp_count);

  Matches find(const Batch& keys);

  size_t size() const { return size_; }

  // The keys that insert() has seen, by id, as their first rows spelled them. Ends the table's use.
  Batch take_keys();

 private:
  // The key's columns as integers, ready for packing.
  using Integers = std::vector<Vector>;
  enum class Purpose : uint8_t { Insert, Find };

  Selection insert_rows(const Batch& keys);
  Insertion insert_hashes(const Batch& keys, const Words& hashes);
  Matches find_rows(const Batch& keys);
  Matches find_hashes(const Batch& keys, const Words& hashes);
  void store(const Batch& keys, const Selection& rows);
  Batch stored_keys();

  bool is_worth_packing(const Batch& keys) const;
  Integers as_integers(const Batch& keys, Purpose purpose);
  void choose_index(const Integers& arriving);
  void switch_to_hashes();

  std::vector<Type> types_;
  std::vector<VectorBuilder> stored_;
  size_t size_ = 0;
  size_t guessed_keys_;

  WordIndexPointer index_;
  std::optional<KeyPacking> packing_;                    // Absent if the words are hashes.
  std::vector<std::unique_ptr<KeyTable>> text_numbers_;  // For each text column that is packed.
  bool is_direct_ = false;
  int times_outgrown_ = 0;
  size_t rows_seen_ = 0;
  size_t rows_at_next_choice_ = 0;

  DictionaryCache inserted_entries_;
  DictionaryCache found_entries_;
};

}  // namespace ampsim::amp
