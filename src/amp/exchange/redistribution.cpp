#include <numeric>

#include "amp/exchange/routes.hpp"
#include "amp/spool/addresses.hpp"
#include "core/counted_size.hpp"
#include "core/kernel.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::amp {
namespace {

AMPSIM_KERNEL void address_by_row_id(const int64_t* ids, Address* __restrict addresses,
                                     size_t count) {
  for (size_t row = 0; row < count; ++row) addresses[row] = ids[row] >> plans::kRowIdAmpShift;
}

AMPSIM_KERNEL uint32_t count_addresses(const Address* addresses, Address first, Address width,
                                       size_t count) {
  uint32_t found = 0;
  for (size_t row = 0; row < count; ++row) found += Address(addresses[row] - first) < width;
  return found;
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
      address_by_hash(key, address_count(), addresses);
    }
    if (stays_) {
      for (const uint32_t row : stays_->matching_rows(batch)) addresses[row] = sender.number();
    }
    sender.meters().rows_staying +=
        count_addresses(addresses, sender.number() * sink_.slices, sink_.slices, count);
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
    const AddressOrder order = order_by_address(addresses_.finish(), address_count());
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
