#include "amp/exchange/exchange.hpp"

#include "amp/cpu_clock.hpp"
#include "amp/exchange/wire_format.hpp"
#include "core/error.hpp"

namespace ampsim::amp {
namespace {

using bynet::Progress;

// A small round stays in the processor's cache, but many addresses would each get only crumbs of
// it.
bool is_round_full(size_t rows, size_t bytes, uint32_t address_count) {
  constexpr size_t kRowsForEachAddress = 512;
  constexpr size_t kMebibyte = 1 << 20;
  return bytes >= (rows >= address_count * kRowsForEachAddress ? 1 : 8) * kMebibyte;
}

// Shares work that a rank does for all its AMPs at once among them, in proportion to the growth of
// one of their row counts since this was made.
class SharedWork {
 public:
  SharedWork(std::span<Amp> amps, uint64_t plans::AmpMeters::*rows) : amps_(amps), rows_(rows) {
    earlier_.reserve(amps.size());
    for (Amp& amp : amps) earlier_.push_back(amp.meters().*rows);
  }

  template <class Work>
  void run(Work work) {
    double seconds = 0;
    {
      const CpuCharge charge(seconds);
      work();
    }
    double total = 0;
    for (size_t slot = 0; slot < amps_.size(); ++slot) total += growth(slot);
    if (total == 0) return;
    for (size_t slot = 0; slot < amps_.size(); ++slot) {
      amps_[slot].meters().cpu_seconds += seconds * growth(slot) / total;
    }
  }

 private:
  double growth(size_t slot) const {
    return static_cast<double>(amps_[slot].meters().*rows_ - earlier_[slot]);
  }

  std::span<Amp> amps_;
  uint64_t plans::AmpMeters::*rows_;
  std::vector<uint64_t> earlier_;
};

}  // namespace

void Exchange::Outbox::post(int rank, const Parcel& parcel) {
  const size_t start = frames_.size();
  encode_parcel(parcel, frames_);
  sizes_[rank] = frames_.size() - start;
}

Exchange::Exchange(const ExchangeSetting& setting, uint32_t slices)
    : setting_(setting),
      address_count_(setting.group.placement().amp_count * slices),
      types_(plans::output_types(setting.step.pipeline)),
      received_(setting.bynet.rank_count()) {}

bool Exchange::run() {
  std::exception_ptr failure;
  const auto attempt = [&](auto action) {
    try {
      if (!failure) action();
    } catch (const Error&) {
      failure = std::current_exception();
    } catch (...) {
      failure = std::current_exception();
      // If memory ran out, even the last round needs some of it back.
      pipeline_.reset();
      outgoing_ = {};
      received_.clear();
    }
  };
  Progress overall = Progress::MoreToSend;
  while (overall == Progress::MoreToSend) {
    Outbox outbox(bynet().rank_count());
    Progress own = Progress::Failed;
    attempt([&] { own = produce(outbox); });
    const bynet::Round round = transfer(outbox.frames_.finish(), outbox.sizes_, own);
    overall = round.progress;
    if (round.out_of_memory) throw std::bad_alloc();
    if (overall != Progress::Failed) attempt([&] { unpack(round, std::move(outbox.own)); });
  }
  if (failure) std::rethrow_exception(failure);
  return overall == Progress::Finished;
}

Progress Exchange::produce(Outbox& outbox) {
  SharedWork packing(amps(), &plans::AmpMeters::rows_produced);
  const size_t bytes = fill_round();
  if (outgoing_.rows() > 0) {
    packing.run([&] {
      outbox.reserve(bytes);
      pack(outgoing_.finish(), outbox);
    });
  }
  return sender_ == amps().size() ? Progress::Finished : Progress::MoreToSend;
}

size_t Exchange::fill_round() {
  size_t bytes = 0;
  for (; sender_ < amps().size(); ++sender_) {
    Amp& sender = amps()[sender_];
    if (!sender.is_producer()) continue;
    const CpuCharge charge(sender.meters().cpu_seconds);
    if (!pipeline_) pipeline_ = sender.open(setting_.step.pipeline);
    while (const std::optional<Batch> batch = pipeline_->next()) {
      outgoing_.append(*batch);
      note(sender, *batch);
      const size_t batch_bytes = wire_bytes(*batch);
      sender.meters().wire_bytes += batch_bytes;
      // A row's address takes room too, which also bounds a round of rows without columns.
      bytes += batch_bytes + batch->rows() * sizeof(uint16_t);
      if (is_round_full(outgoing_.rows(), bytes, address_count_)) return bytes;
    }
    pipeline_.reset();
  }
  return bytes;
}

bynet::Round Exchange::transfer(const bynet::Bytes& frames, std::span<const size_t> sizes,
                                Progress progress) {
  return bynet().redistribute(frames, sizes, progress);
}

void Exchange::send(int rank, Parcel parcel, Outbox& outbox) const {
  if (rank == bynet().rank()) {
    outbox.own = std::move(parcel);
  } else {
    outbox.post(rank, parcel);
  }
}

void Exchange::unpack(const bynet::Round& round, std::optional<Parcel> own) {
  const auto accept = [&](int rank, Parcel parcel) {
    charge(parcel);
    received_[rank].push_back(setting_.group.workspace().admit(std::move(parcel)));
  };
  SharedWork(amps(), &plans::AmpMeters::rows_kept).run([&] {
    if (own) accept(bynet().rank(), std::move(*own));
    for (int rank = 0; rank < bynet().rank_count(); ++rank) {
      if (!round.from_rank[rank].empty()) accept(rank, decode_parcel(round.from_rank[rank]));
    }
  });
  // Only now, so that the meters of a failed step show which AMPs were filling.
  for (const Amp& amp : amps()) amp.check_spool_limit();
}

std::shared_ptr<const Parcels> Exchange::take_received_in_order() {
  auto all = std::make_shared<Parcels>();
  for (Parcels& from_rank : received_) {
    for (Parcel& parcel : from_rank) all->push_back(std::move(parcel));
  }
  return all;
}

}  // namespace ampsim::amp
