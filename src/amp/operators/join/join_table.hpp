#pragma once

#include "amp/operators/join/pair_cursor.hpp"
#include "amp/operators/keys/key_table.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// The build side's rows by key. A product join has no key columns, so all its rows share one key.
class JoinTable {
 public:
  JoinTable(std::span<const plans::JoinKey> keys, const Batch& build_keys, uint32_t amp_count);

  // The probe rows whose key some build row has.
  Matches find(const Batch& probe_keys);

  size_t key_count() const { return by_key_.new_rows.size(); }
  const Selection& key_of_row() const { return by_key_.ids; }
  RowGroups group_rows() const;

 private:
  std::span<const plans::JoinKey> keys_;
  KeyTable table_;
  Insertion by_key_;
};

}  // namespace ampsim::amp
