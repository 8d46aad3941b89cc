#include <numeric>

#include "amp/exchange/routes.hpp"
#include "amp/operators/stages.hpp"
#include "core/counted_size.hpp"

namespace ampsim::amp {
namespace {

// Here a parcel's offsets tell which of the sending rank's AMPs gave which rows.
class AnswerGathering : public Exchange {
 public:
  explicit AnswerGathering(const ExchangeSetting& setting)
      : Exchange(setting), is_spooled_(!setting.step.only_amp), rows_by_slot_(amps().size()) {}

  // Each AMP's rows, for the AMPs that gave any.
  std::vector<std::vector<Batch>> take_runs() {
    std::vector<std::vector<Batch>> runs;
    for (int rank = 0; rank < placement().rank_count; ++rank) {
      if (received()[rank].empty()) continue;
      const auto parcels = std::make_shared<const Parcels>(std::move(received()[rank]));
      for (uint32_t slot = 0; slot < placement().amps_on(rank); ++slot) {
        std::vector<Batch> run = read_rows({parcels, slot}, UINT64_MAX);
        if (!run.empty()) runs.push_back(std::move(run));
      }
    }
    return runs;
  }

  std::vector<Batch> take_rows(uint64_t limit) {
    for (Parcels& parcels : received()) {
      for (Parcel& parcel : parcels) parcel.offsets = {};
    }
    return read_rows({take_received_in_order()}, limit);
  }

 private:
  static std::vector<Batch> read_rows(const Share& share, uint64_t limit) {
    std::vector<Batch> batches;
    const OperatorPointer rows = read_shares({share});
    while (limit > 0) {
      const std::optional<Batch> batch = rows->next();
      if (!batch) break;
      batches.push_back(batch->slice(0, std::min<uint64_t>(batch->rows(), limit)));
      limit -= batches.back().rows();
    }
    return batches;
  }

  void note(Amp& sender, const Batch& batch) override {
    rows_by_slot_[&sender - amps().data()] += batch.rows();
    sender.charge_spool(batch.rows(), is_spooled_ ? counted_bytes(batch, types()) : 0);
    sender.check_spool_limit();
  }

  void pack(Batch rows, Outbox& outbox) override {
    Buffer<uint32_t> offsets(rows_by_slot_.size() + 1, 0);
    std::partial_sum(rows_by_slot_.begin(), rows_by_slot_.end(), offsets.begin() + 1);
    std::fill(rows_by_slot_.begin(), rows_by_slot_.end(), 0);
    send(0, {std::move(rows), offsets}, outbox);
  }

  // As on Teradata, the answer of an all-AMP step waits in spool. One AMP sends its rows directly.
  bool is_spooled_;
  std::vector<uint32_t> rows_by_slot_;
};

}  // namespace

std::vector<Batch> gather_answer(const ExchangeSetting& setting, const plans::AnswerSink& sink) {
  AnswerGathering exchange(setting);
  if (!exchange.run() || setting.bynet.rank() != 0) return {};
  if (sink.order.empty() || setting.step.only_amp) {
    return exchange.take_rows(sink.limit.value_or(UINT64_MAX));
  }
  return merge_sorted_runs(exchange.take_runs(), plans::output_types(setting.step.pipeline),
                           sink.order, sink.limit);
}

}  // namespace ampsim::amp
