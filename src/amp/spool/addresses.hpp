#pragma once

#include "core/vector.hpp"

namespace ampsim::amp {

// Where a row is bound: an AMP, a hash slice, or a part of a spill.
using Address = uint16_t;

// By the key's row hash. Slices are dealt out as that many AMPs would be.
void address_by_hash(std::span<const Vector> key, uint32_t address_count, Address* addresses);

// Address i has rows[starts[i]] up to rows[starts[i + 1]], in the order in which they came.
struct AddressOrder {
  Selection rows;
  Buffer<uint32_t> starts;
};

AddressOrder order_by_address(const Buffer<Address>& addresses, uint32_t address_count);

}  // namespace ampsim::amp
