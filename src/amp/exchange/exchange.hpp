#pragma once

#include "amp/amp_group.hpp"
#include "amp/spool/coalescing.hpp"
#include "bynet/bynet.hpp"

namespace ampsim::amp {

struct ExchangeSetting {
  const plans::Step& step;
  AmpGroup& group;
  bynet::Bynet& bynet;
};

// Moves the rows of a step's pipeline between ranks, in rounds of bounded size. In each round a
// rank runs its AMPs until it has enough, packs, transfers and unpacks. One that has finished or
// failed keeps joining rounds until all know of it. A subclass says where the rows go.
class Exchange {
 public:
  explicit Exchange(const ExchangeSetting& setting, uint32_t slices = 1);
  virtual ~Exchange() = default;

  // Throws this rank's failure. Returns false after another rank's.
  bool run();

 protected:
  // What this rank sends in one round.
  class Outbox {
   public:
    explicit Outbox(int rank_count) : sizes_(rank_count) {}

    void reserve(size_t bytes) { frames_.reserve(bytes); }
    // In order of rank.
    void post(int rank, const Parcel& parcel);

    std::optional<Parcel> own;

   private:
    friend class Exchange;

    GrowingBuffer<std::byte> frames_;
    std::vector<size_t> sizes_;
  };

  // Sees each batch that joins the round. Its time is the sender's.
  virtual void note(Amp& /*sender*/, const Batch& /*batch*/) {}
  // Addresses the round's rows, of which there is at least one.
  virtual void pack(Batch rows, Outbox& outbox) = 0;
  // By default each rank gets what was posted to it.
  virtual bynet::Round transfer(const bynet::Bytes& frames, std::span<const size_t> sizes,
                                bynet::Progress progress);
  // Charges this rank's AMPs for a parcel that has come. They share its time by their new rows.
  virtual void charge(const Parcel& /*parcel*/) {}

  // Keeps a parcel for this rank off the wire, and posts any other.
  void send(int rank, Parcel parcel, Outbox& outbox) const;

  // What has come from each rank, in order of arrival.
  std::vector<Parcels>& received() { return received_; }
  // All of that in order of source AMP and sequence, whatever the number of ranks.
  std::shared_ptr<const Parcels> take_received_in_order();

  std::span<Amp> amps() const { return setting_.group.amps(); }
  const AmpPlacement& placement() const { return setting_.group.placement(); }
  // The pieces into which a round may be cut.
  uint32_t address_count() const { return address_count_; }
  bynet::Bynet& bynet() const { return setting_.bynet; }
  const std::vector<Type>& types() const { return types_; }

 private:
  bynet::Progress produce(Outbox& outbox);
  size_t fill_round();
  void unpack(const bynet::Round& round, std::optional<Parcel> own);

  ExchangeSetting setting_;
  uint32_t address_count_;
  std::vector<Type> types_;
  size_t sender_ = 0;  // The slot of the AMP whose turn it is.
  OperatorPointer pipeline_;
  BatchJoiner outgoing_;
  std::vector<Parcels> received_;
};

}  // namespace ampsim::amp
