#include <numeric>

#include "amp/exchange/routes.hpp"
#include "amp/operators/sort/sort.hpp"
#include "amp/operators/spilling/run_merge.hpp"
#include "amp/spool/spool_writer.hpp"
#include "core/counted_size.hpp"

namespace ampsim::amp {
namespace {

// Here a parcel's offsets tell which of the sending rank's AMPs gave which rows.
class AnswerGathering : public Exchange {
 public:
  explicit AnswerGathering(const ExchangeSetting& setting)
      : Exchange(setting), is_spooled_(!setting.step.only_amp), rows_by_slot_(amps().size()) {}

  // A run for each AMP.
  std::vector<OperatorPointer> take_runs() {
    std::vector<OperatorPointer> runs;
    for (int rank = 0; rank < placement().rank_count; ++rank) {
      if (received()[rank].empty()) continue;
      const auto parcels = std::make_shared<const Parcels>(std::move(received()[rank]));
      for (uint32_t slot = 0; slot < placement().amps_on(rank); ++slot) {
        runs.push_back(read_shares({{parcels, slot}}));
      }
    }
    return runs;
  }

  Share take_rows() {
    for (Parcels& parcels : received()) {
      for (Parcel& parcel : parcels) parcel.offsets = {};
    }
    return {take_received_in_order()};
  }

 private:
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

Share merge_answers(std::vector<OperatorPointer> runs, const ExchangeSetting& setting,
                    const plans::AnswerSink& sink) {
  StageContext context = setting.group.amps().front().stage_context();
  OperatorPointer merged = merge_runs(std::move(runs), plans::output_types(setting.step.pipeline),
                                      RunOrder::by(sink.order, context), context.workspace());
  SpoolWriter writer(context.workspace());
  writer.add_all(*first_rows(std::move(merged), sink.limit));
  return writer.finish();
}

}  // namespace

std::vector<Batch> gather_answer(const ExchangeSetting& setting, const plans::AnswerSink& sink) {
  AnswerGathering exchange(setting);
  if (!exchange.run() || setting.bynet.rank() != 0) return {};
  const Share rows = sink.order.empty() || setting.step.only_amp
                         ? exchange.take_rows()
                         : merge_answers(exchange.take_runs(), setting, sink);
  return StageInput{first_rows(read_shares({rows}), sink.limit)}.read_parts();
}

}  // namespace ampsim::amp
