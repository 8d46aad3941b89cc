#pragma once

#include "amp/operator.hpp"

namespace ampsim::amp {

// Rows that came together. One parcel serves all the AMPs of a rank, so the memory of an exchange
// never grows with the number of pairs of AMPs.
struct Parcel {
  Batch rows;
  // The AMP in slot i has rows offsets[i] up to offsets[i + 1]. Without offsets each has them all.
  Buffer<uint32_t> offsets;
  std::shared_ptr<const void> room;  // Counts its overhead against the rank's memory.
};

using Parcels = std::vector<Parcel>;

// One AMP's rows among those that one step delivered.
struct Share {
  std::shared_ptr<const Parcels> parcels;
  uint32_t slot = 0;  // The AMP's place among those of its rank.
};

// One AMP's part of an intermediate result.
struct Spool {
  std::vector<Share> shares;
  uint64_t rows = 0;
  uint64_t counted_bytes = 0;
};

// Reads the shares in order, and keeps their rows alive meanwhile.
OperatorPointer read_shares(std::vector<Share> shares);

}  // namespace ampsim::amp
