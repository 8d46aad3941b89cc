#pragma once

#include "amp/spool/spool.hpp"
#include "bynet/bynet.hpp"

// A parcel between ranks: its raw column buffers end to end, in the layouts that they have.
namespace ampsim::amp {

// About what the rows add to a message.
size_t wire_bytes(const Batch& batch);

// Appends whole frames.
void encode_parcel(const Parcel& parcel, GrowingBuffer<std::byte>& frames);

// The columns borrow the frames' memory.
Parcel decode_parcel(const bynet::Bytes& frames);

}  // namespace ampsim::amp
