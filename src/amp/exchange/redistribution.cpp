#include <numeric>

#include "amp/exchange/routes.hpp"
#include "core/counted_size.hpp"
#include "core/kernel.hpp"
#include "core/row_hash.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::amp {
namespace {

// The AMP that a row is bound for, or the slice of one: slices are dealt out as more AMPs would be.
using Address = uint16_t;
static_assert(kMaxAmps <= UINT16_MAX);

// Up to this many AMPs, a vectorised pass for each beats one counting sort.
constexpr uint32_t kFewAmps = 4;

AMPSIM_KERNEL void address_by_hash(const uint32_t* hashes, uint32_t amp_count,
                                   Address* __restrict addresses, size_t count) {
  for (size_t row = 0; row < count; ++row) addresses[row] = amp_of(hashes[row], amp_count);
}

AMPSIM_KERNEL void address_by_row_id(const int64_t* ids, Address* __restrict addresses,
                                     size_t count) {
  for (size_t row = 0; row < count; ++row) addresses[row] = ids[row] >> plans::kRowIdAmpShift;
}

AMPSIM_KERNEL void flag_address(const Address* addresses, Address wanted, uint8_t* __restrict flags,
                                size_t count) {
  for (size_t row = 0; row < count; ++row) flags[row] = addresses[row] == wanted;
}

AMPSIM_KERNEL uint32_t count_address(const Address* addresses, Address wanted, size_t count) {
  uint32_t found = 0;
  for (size_t row = 0; row < count; ++row) found += addresses[row] == wanted;
  return found;
}

// A stable order by address. AMP i has rows[starts[i]] up to rows[starts[i + 1]].
struct AddressOrder {
  Selection rows;
  std::vector<uint32_t> starts;
};

AddressOrder order_by_passes(const Buffer<Address>& addresses, uint32_t amp_count) {
  AddressOrder order{Selection(addresses.size()), {0}};
  Flags flags(addresses.size());
  for (uint32_t amp = 0; amp < amp_count; ++amp) {
    flag_address(addresses.data(), amp, flags.data(), flags.size());
    const Selection rows = rows_with_flag(flags.data(), flags.size());
    std::copy(rows.begin(), rows.end(), order.rows.begin() + order.starts.back());
    order.starts.push_back(order.starts.back() + rows.size());
  }
  return order;
}

AddressOrder order_by_counting(const Buffer<Address>& addresses, uint32_t amp_count) {
  AddressOrder order{Selection(addresses.size()), std::vector<uint32_t>(amp_count + 1)};
  for (const Address address : addresses) ++order.starts[address + 1];
  std::partial_sum(order.starts.begin(), order.starts.end(), order.starts.begin());
  std::vector<uint32_t> next = order.starts;
  for (size_t row = 0; row < addresses.size(); ++row) order.rows[next[addresses[row]]++] = row;
  return order;
}

// The sender sorts each round by AMP, so the receiver can keep its parcel just as it comes.
class Redistribution : public Exchange {
 public:
  Redistribution(const ExchangeSetting& setting, const plans::SpoolSink& sink)
      : Exchange(setting, sink.slices), sink_(sink) {}

  void fill_spools() {
    const std::shared_ptr<const Parcels> parcels = take_received_in_order();
    for (uint32_t slot = 0; slot < amps().size(); ++slot) {
      amps()[slot].keep_in_spool(sink_.spool, {parcels, slot * sink_.slices, sink_.slices});
    }
  }

 private:
  void note(Amp& sender, const Batch& batch) override {
    const size_t count = batch.rows();
    Address* addresses = addresses_.extend(count);
    if (std::exchange(compiled_for_, &sender) != &sender) compile_for(sender);
    const std::vector<Vector> key = evaluate_key(batch);
    if (key.empty()) {
      std::fill_n(addresses, count, 0);
    } else if (sink_.movement == plans::Movement::ToRowOwner) {
      address_by_row_id(key.front().elements<int64_t>().data(), addresses, count);
    } else {
      address_by_hash(row_hashes(key).data(), address_count(), addresses, count);
    }
    if (stays_) {
      for (const uint32_t row : stays_->matching_rows(batch)) addresses[row] = sender.number();
    }
    sender.meters().rows_staying += count_address(addresses, sender.number(), count);
  }

  // Each AMP has evaluators of its own, since they keep caches and random streams.
  void compile_for(const Amp& sender) {
    key_.clear();
    for (const expr::Expression& part : sink_.keys) {
      key_.push_back(expr::compile(part, sender.number()));
    }
    if (sink_.stays_if) stays_ = expr::compile_predicate(*sink_.stays_if, sender.number());
  }

  std::vector<Vector> evaluate_key(const Batch& batch) {
    std::vector<Vector> key;
    for (const auto& part : key_) key.push_back(part->evaluate(batch));
    return key;
  }

  void pack(Batch rows, Outbox& outbox) override {
    const AddressOrder order = address_count() <= kFewAmps
                                   ? order_by_passes(addresses_.finish(), address_count())
                                   : order_by_counting(addresses_.finish(), address_count());
    for (int rank = 0; rank < placement().rank_count; ++rank) {
      const uint32_t* starts = &order.starts[size_t{placement().first_amp(rank)} * sink_.slices];
      Buffer<uint32_t> offsets(placement().amps_on(rank) * sink_.slices + 1);
      for (size_t slot = 0; slot < offsets.size(); ++slot) offsets[slot] = starts[slot] - starts[0];
      const uint32_t count = offsets[offsets.size() - 1];
      if (count == 0) continue;
      send(rank, {with_compact_text(rows.select(order.rows.slice(starts[0], count))), offsets},
           outbox);
    }
  }

  void charge(const Parcel& parcel) override {
    const bool sizes_vary = std::any_of(types().begin(), types().end(),
                                        [](const Type& type) { return type.is_variable_length(); });
    const Buffer<uint32_t> sizes =
        sizes_vary ? counted_row_bytes(parcel.rows, types()) : Buffer<uint32_t>();
    const uint64_t fixed_size = fixed_row_bytes(types());
    for (size_t slot = 0; slot < amps().size(); ++slot) {
      const uint32_t first = parcel.offsets[slot * sink_.slices];
      const uint32_t end = parcel.offsets[(slot + 1) * sink_.slices];
      const uint64_t bytes =
          sizes_vary ? std::accumulate(sizes.begin() + first, sizes.begin() + end, uint64_t{0})
                     : fixed_size * (end - first);
      amps()[slot].charge_spool(end - first, bytes);
    }
  }

  const plans::SpoolSink& sink_;
  std::vector<std::unique_ptr<expr::Evaluator>> key_;
  std::unique_ptr<expr::Predicate> stays_;
  const Amp* compiled_for_ = nullptr;
  GrowingBuffer<Address> addresses_;
};

}  // namespace

void redistribute(const ExchangeSetting& setting, const plans::SpoolSink& sink) {
  Redistribution exchange(setting, sink);
  // After a failure too: the rows that came show which keys filled an AMP's spool.
  try {
    exchange.run();
  } catch (...) {
    exchange.fill_spools();
    throw;
  }
  exchange.fill_spools();
}

}  // namespace ampsim::amp
