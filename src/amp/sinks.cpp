#include "amp/sinks.hpp"

#include "amp/cpu_clock.hpp"
#include "amp/exchange/routes.hpp"
#include "amp/spool/free_space.hpp"
#include "amp/spool/spool_writer.hpp"
#include "core/counted_size.hpp"
#include "core/error.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::amp {
namespace {

// Passes rows on, and fails at one that breaks a constraint of their table.
class RowChecker : public Operator {
 public:
  RowChecker(OperatorPointer input, std::span<const plans::RowCheck> checks)
      : input_(std::move(input)), checks_(checks) {}

  std::optional<Batch> next() override {
    std::optional<Batch> batch = input_->next();
    if (!batch) return batch;
    // The first bad row decides, so that the error does not depend on how batches were cut.
    const plans::RowCheck* broken = nullptr;
    size_t first_bad_row = batch->rows();
    for (size_t index = 0; index < checks_.size(); ++index) {
      if (index == tests_.size())
        tests_.push_back(expr::compile_predicate(checks_[index].violation));
      const Selection bad_rows = tests_[index]->matching_rows(*batch);
      if (bad_rows.empty() || bad_rows[0] >= first_bad_row) continue;
      broken = &checks_[index];
      first_bad_row = bad_rows[0];
    }
    if (broken != nullptr) throw Error(static_cast<ErrorCode>(broken->code), broken->message);
    return batch;
  }

 private:
  OperatorPointer input_;
  std::span<const plans::RowCheck> checks_;
  std::vector<std::unique_ptr<expr::Predicate>> tests_;
};

void spool_locally(const plans::Pipeline& pipeline, plans::SpoolId spool, AmpGroup& group) {
  const std::vector<Type> types = plans::output_types(pipeline);
  for (Amp& amp : group.amps()) {
    if (!amp.is_producer()) continue;
    const CpuCharge charge(amp.meters().cpu_seconds);
    const OperatorPointer rows = coalesce(amp.open(pipeline));
    SpoolWriter writer(group.workspace());
    while (const std::optional<Batch> batch = rows->next()) {
      amp.charge_spool(batch->rows(), counted_bytes(*batch, types));
      amp.check_spool_limit();
      writer.add(*batch);
    }
    amp.keep_in_spool(spool, writer.finish());
  }
}

bool is_join_without_keys(const plans::Stage& stage) {
  const auto* join = std::get_if<plans::Join>(&stage.operation);
  return join != nullptr && join->keys.empty();
}

std::vector<plans::TableChange> change_table(const plans::Pipeline& pipeline,
                                             const plans::TableSink& sink, AmpGroup& group) {
  std::vector<plans::TableChange> changes;
  for (Amp& amp : group.amps()) {
    if (!amp.is_producer()) continue;
    const CpuCharge charge(amp.meters().cpu_seconds);
    const OperatorPointer deleted_ids =
        sink.deletions
            ? std::make_unique<RowChecker>(amp.open_spool(*sink.deletions), sink.updates.checks)
            : nullptr;
    OperatorPointer rows = amp.open(pipeline);
    if (std::any_of(pipeline.stages.begin(), pipeline.stages.end(), is_join_without_keys)) {
      rows = while_there_is_room(std::move(rows), amp.store().folder().path(),
                                 group.placement().rank_count);
    }
    RowChecker new_rows(std::move(rows), sink.checks);
    changes.push_back(amp.store().apply(sink, new_rows, deleted_ids.get(), amp.meters()));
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
