#pragma once

#include "amp/operator.hpp"

namespace ampsim::amp {

// Rows that came together. One parcel serves all the AMPs of a rank, so the memory of an exchange
// never grows with the number of pairs of AMPs.
struct Parcel {
  Batch rows;
  // Slot i has rows offsets[i] up to offsets[i + 1]. Without offsets each AMP has them all.
  Buffer<uint32_t> offsets;
  std::shared_ptr<const void> room;  // Counts its overhead against the rank's memory.
};

using Parcels = std::vector<Parcel>;

// One AMP's rows among those that one step delivered.
struct Share {
  std::shared_ptr<const Parcels> parcels;
  // An AMP has one slot, or one for each hash slice. A slot is read from all parcels before the
  // next.
  uint32_t first_slot = 0;
  uint32_t slots = 1;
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
