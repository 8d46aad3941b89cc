#include "amp/sinks.hpp"

#include "amp/cpu_clock.hpp"
#include "amp/exchange/routes.hpp"
#include "amp/spool/coalescing.hpp"
#include "core/counted_size.hpp"

namespace ampsim::amp {
namespace {

void spool_locally(const plans::Pipeline& pipeline, plans::SpoolId spool, AmpGroup& group) {
  const std::vector<Type> types = plans::output_types(pipeline);
  for (Amp& amp : group.amps()) {
    if (!amp.is_producer()) continue;
    const CpuCharge charge(amp.meters().cpu_seconds);
    const OperatorPointer rows = coalesce(amp.open(pipeline));
    auto parcels = std::make_shared<Parcels>();
    while (const std::optional<Batch> batch = rows->next()) {
      amp.charge_spool(batch->rows(), counted_bytes(*batch, types));
      parcels->push_back({batch->gathered()});
    }
    amp.keep_in_spool(spool, {parcels});
  }
}

std::vector<plans::TableChange> change_table(const plans::Pipeline& pipeline,
                                             const plans::TableSink& sink, AmpGroup& group) {
  std::vector<plans::TableChange> changes;
  for (Amp& amp : group.amps()) {
    if (!amp.is_producer()) continue;
    const CpuCharge charge(amp.meters().cpu_seconds);
    const OperatorPointer deleted_ids = sink.deletions ? amp.open_spool(*sink.deletions) : nullptr;
    changes.push_back(
        amp.store().apply(sink, *amp.open(pipeline), deleted_ids.get(), amp.meters()));
  }
  group.sync();
  return changes;
}

}  // namespace

void feed_sink(const plans::Step& step, AmpGroup& group, bynet::Bynet& bynet,
               std::vector<plans::TableChange>& changes, std::vector<Batch>& answer) {
  const ExchangeSetting setting{step, group, bynet};
  if (const auto* table = std::get_if<plans::TableSink>(&step.sink)) {
    changes = change_table(step.pipeline, *table, group);
  } else if (const auto* spool = std::get_if<plans::SpoolSink>(&step.sink)) {
    switch (spool->movement) {
      case plans::Movement::Local: return spool_locally(step.pipeline, spool->spool, group);
      case plans::Movement::Duplicate: return duplicate(setting, spool->spool);
      case plans::Movement::Redistribute:
      case plans::Movement::ToRowOwner: return redistribute(setting, *spool);
    }
  } else {
    answer = gather_answer(setting, std::get<plans::AnswerSink>(step.sink));
  }
}

}  // namespace ampsim::amp
