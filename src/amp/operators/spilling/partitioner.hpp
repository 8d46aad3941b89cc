#pragma once

#include "amp/operators/stage_context.hpp"
#include "amp/spool/coalescing.hpp"
#include "amp/spool/spool.hpp"

namespace ampsim::amp {

// Rows on disk, in the order in which they came.
struct SpilledPart {
  Share share;
  uint64_t rows = 0;
  bool has_one_key = false;  // So no hash can split it further.

  StageInput open(std::vector<Type> types) const {
    return {read_shares({share}), std::move(types)};
  }
};

// Deals rows out to parts on disk by a hash of their key, so that equal keys meet. The key that
// seems commonest in the first block gets a part of its own, and so splitting again always ends.
class Partitioner {
 public:
  // `key_types` give the collations by which the keys compare.
  Partitioner(std::span<const expr::Expression> keys, std::vector<Type> key_types,
              StageContext& context);

  // For the other side of a join, once `first` has finished.
  void deal_like(const Partitioner& first) { lone_hash_ = first.lone_hash_; }

  void add(const Batch& rows);
  // Adds `rest` too, if there is any. Some of the parts may be empty.
  std::vector<SpilledPart> finish(OperatorPointer rest = nullptr);

 private:
  void write_block();

  Workspace& workspace_;
  Projection keys_;
  std::vector<Type> key_types_;
  uint32_t depth_;
  std::optional<uint64_t> lone_hash_;

  BatchJoiner block_;
  GrowingBuffer<uint64_t> hashes_;
  size_t block_bytes_ = 0;
  Parcels parcels_;
};

}  // namespace ampsim::amp
