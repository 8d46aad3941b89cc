#pragma once

#include "amp/operators/keys/key_table.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Positions of rows that belong together, with the probe rows in order.
struct RowPairs {
  Selection probe;
  Selection build;

  size_t size() const { return probe.size(); }
};

// The build side's rows by key. A product join has no key columns, so all its rows share one key.
class JoinTable {
 public:
  JoinTable(std::span<const plans::JoinKey> keys, const Batch& build_keys, uint32_t amp_count);

  // The probe rows whose key some build row has.
  Matches find(const Batch& probe_keys);

  size_t key_count() const { return key_count_; }
  const Selection& key_of_row() const { return key_of_row_; }

  // Whether no two build rows share a key.
  bool is_unique() const { return key_count_ == key_of_row_.size(); }
  // For a unique table, the build row of each key.
  Selection rows_of_keys(const Selection& keys) const;
  // For any other, after group_rows(), the build rows of one key.
  std::span<const uint32_t> rows_of_key(uint32_t key) const {
    return {rows_.data() + starts_[key], rows_.data() + starts_[key + 1]};
  }
  void group_rows();

 private:
  std::span<const plans::JoinKey> keys_;
  KeyTable table_;
  size_t key_count_ = 0;
  Selection key_of_row_;
  Selection rows_;    // By key. Empty if a unique table's ids are its row numbers.
  Selection starts_;  // Where each key begins in rows_.
};

// Hands out the pairs of one probe batch a bounded number at a time.
class PairCursor {
 public:
  PairCursor() = default;
  PairCursor(const JoinTable& table, Matches matches)
      : table_(&table), matches_(std::move(matches)) {}

  RowPairs next();
  bool done() const { return position_ == matches_.rows.size(); }

  // Until done(): the first probe row with pairs still to come, and a way to do without them.
  uint32_t current_row() const { return matches_.rows[position_]; }
  void skip_current_row();

 private:
  const JoinTable* table_ = nullptr;
  Matches matches_;
  size_t position_ = 0;
  size_t partners_given_ = 0;
};

}  // namespace ampsim::amp
