#include "amp/exchange/routes.hpp"
#include "core/counted_size.hpp"

namespace ampsim::amp {
namespace {

// The AMPs of a rank share one copy of the bytes, but each is charged for a copy of its own.
class Duplication : public Exchange {
 public:
  using Exchange::Exchange;

  void fill_spools(plans::SpoolId spool) {
    // Small parcels are joined once here, and not by each AMP that reads them.
    const std::shared_ptr<const Parcels> arrived = take_received_in_order();
    const OperatorPointer rows = read_shares({{arrived}});
    auto parcels = std::make_shared<Parcels>();
    while (std::optional<Batch> batch = rows->next()) {
      parcels->push_back({.rows = std::move(*batch), .room = arrived});
    }
    for (Amp& amp : amps()) amp.keep_in_spool(spool, {parcels});
  }

 private:
  // An all-gather brings the sender its own part back.
  void pack(Batch rows, Outbox& outbox) override { outbox.post(bynet().rank(), {std::move(rows)}); }

  bynet::Round transfer(const bynet::Bytes& frames, std::span<const size_t> /*sizes*/,
                        bynet::Progress progress) override {
    return bynet().duplicate(frames, progress);
  }

  void charge(const Parcel& parcel) override {
    const uint64_t bytes = counted_bytes(parcel.rows, types());
    for (Amp& amp : amps()) amp.charge_spool(parcel.rows.rows(), bytes);
  }
};

}  // namespace

void duplicate(const ExchangeSetting& setting, plans::SpoolId spool) {
  Duplication exchange(setting);
  if (exchange.run()) exchange.fill_spools(spool);
}

}  // namespace ampsim::amp
