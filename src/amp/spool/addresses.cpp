#include "amp/spool/addresses.hpp"

#include "amp/counting_sort.hpp"
#include "core/kernel.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

static_assert(kMaxAmps <= UINT16_MAX);

// Up to this many addresses, a vectorised pass for each beats one counting sort.
constexpr uint32_t kFewAddresses = 4;

AMPSIM_KERNEL void map_hashes(const uint32_t* hashes, uint32_t address_count,
                              Address* __restrict addresses, size_t count) {
  for (size_t row = 0; row < count; ++row) addresses[row] = amp_of(hashes[row], address_count);
}

AMPSIM_KERNEL void flag_address(const Address* addresses, Address wanted, uint8_t* __restrict flags,
                                size_t count) {
  for (size_t row = 0; row < count; ++row) flags[row] = addresses[row] == wanted;
}

void order_by_passes(const Buffer<Address>& addresses, AddressOrder& order) {
  Flags flags(addresses.size());
  for (size_t address = 0; address + 1 < order.starts.size(); ++address) {
    flag_address(addresses.data(), address, flags.data(), flags.size());
    const Selection rows = rows_with_flag(flags.data(), flags.size());
    std::copy(rows.begin(), rows.end(), &order.rows[order.starts[address]]);
    order.starts[address + 1] = order.starts[address] + rows.size();
  }
}

void order_by_counting(const Buffer<Address>& addresses, AddressOrder& order) {
  order.starts = counting_sort(
      addresses.size(), order.starts.size() - 1,
      [address = addresses.data()](size_t row) { return address[row]; },
      [rows = order.rows.data()](size_t row, uint32_t position) { rows[position] = row; });
}

}  // namespace

void address_by_hash(std::span<const Vector> key, uint32_t address_count, Address* addresses) {
  const Buffer<uint32_t> hashes = row_hashes(key);
  map_hashes(hashes.data(), address_count, addresses, hashes.size());
}

AddressOrder order_by_address(const Buffer<Address>& addresses, uint32_t address_count) {
  AddressOrder order{Selection(addresses.size()), Buffer<uint32_t>(address_count + 1, 0)};
  (address_count <= kFewAddresses ? order_by_passes : order_by_counting)(addresses, order);
  return order;
}

}  // namespace ampsim::amp
