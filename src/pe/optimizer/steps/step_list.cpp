#include "pe/optimizer/steps/step_list.hpp"

#include <map>
#include <utility>

#include "core/error.hpp"

namespace ampsim::pe::optimizer {
namespace {

using plans::Movement;
using plans::SpoolId;

void note_reads(const plans::Pipeline& pipeline, size_t step, std::map<SpoolId, size_t>& last_use) {
  if (const auto* scan = std::get_if<plans::SpoolScan>(&pipeline.source)) {
    last_use[scan->spool] = step;
  } else if (const auto* table = std::get_if<plans::TableScan>(&pipeline.source)) {
    if (table->lookup) last_use[table->lookup->spool.spool] = step;
  }
  for (const plans::Stage& stage : pipeline.stages) {
    if (const auto* join = std::get_if<plans::Join>(&stage.operation)) {
      note_reads(join->build, step, last_use);
    }
  }
}

}  // namespace

Stream read_spool(SpoolId spool, std::vector<logical::Column> columns, Placement placement,
                  Size size) {
  plans::Pipeline pipeline{plans::SpoolScan{spool, types_of(columns)}};
  return {std::move(pipeline), std::move(columns), std::move(placement), size};
}

plans::Step& StepList::add(Stream stream, plans::Sink sink) {
  const auto* spool = std::get_if<plans::SpoolSink>(&sink);
  const bool duplicates = spool != nullptr && spool->movement == Movement::Duplicate;
  const double rows = stream.size.rows * (duplicates ? estimator_.amp_count() : 1);
  const plans::Estimate estimate{rows, rows * stream.row_bytes(), stream.size.confidence,
                                 estimator_.take_extrapolated()};
  steps_.push_back({.only_amp = stream.placement.only_amp,
                    .pipeline = std::move(stream.pipeline),
                    .sink = std::move(sink),
                    .estimate = estimate});
  return steps_.back();
}

Stream StepList::move(Stream stream, Movement movement, const std::vector<Expression>& keys) {
  plans::SpoolSink sink{new_spool(), movement, stream.locate(keys)};
  Stream moved = read_spool(sink.spool, stream.columns, stream.placement, stream.size);
  add(std::move(stream), std::move(sink));
  return moved;
}

Stream StepList::spool(Stream stream) {
  return move(std::move(stream), Movement::Local, {});
}

Stream StepList::redistribute(Stream stream, const std::vector<Expression>& keys,
                              std::optional<Expression> stays_if) {
  if (stays_if) stays_if = stream.locate(std::move(*stays_if));
  Stream moved = move(std::move(stream), Movement::Redistribute, keys);
  std::get<plans::SpoolSink>(steps_.back().sink).stays_if = std::move(stays_if);
  const std::vector<const Expression*> pointers = pointers_to(keys);
  moved.placement = Placement::hashed_on(pointers, estimator_.busiest_share(pointers, true));
  return moved;
}

Stream StepList::duplicate(Stream stream) {
  Stream moved = move(std::move(stream), Movement::Duplicate, {});
  moved.placement = {};
  return moved;
}

SpoolId StepList::send_to_row_owners(Stream stream) {
  const Expression row_id = stream.columns.front().reference();
  return move(std::move(stream), Movement::ToRowOwner, {row_id}).spool();
}

plans::SpoolSink* StepList::redistribution_into(SpoolId spool) {
  plans::SpoolSink* found = nullptr;
  for (plans::Step& step : steps_) {
    auto* sink = std::get_if<plans::SpoolSink>(&step.sink);
    if (sink == nullptr || sink->spool != spool) continue;
    const bool is_by_hash =
        sink->movement == Movement::Redistribute && !sink->keys.empty() && !sink->stays_if;
    if (!is_by_hash || found != nullptr) return nullptr;
    found = sink;
  }
  return found;
}

plans::Plan StepList::take_steps(bool are_last) {
  std::map<SpoolId, size_t> last_use;
  std::map<SpoolId, size_t> last_write;
  for (size_t index = 0; index < steps_.size(); ++index) {
    const plans::Step& step = steps_[index];
    note_reads(step.pipeline, index, last_use);
    if (const auto* sink = std::get_if<plans::SpoolSink>(&step.sink)) {
      last_write[sink->spool] = index;
      held_.insert(sink->spool);
    } else if (const auto* table = std::get_if<plans::TableSink>(&step.sink)) {
      if (table->deletions) last_use[*table->deletions] = index;
    }
    if (!step.repeat_from) continue;
    // What a loop reads but does not write anew must outlive it.
    for (auto& [spool, use] : last_use) {
      const bool is_rewritten =
          last_write.contains(spool) && last_write[spool] >= *step.repeat_from;
      if (use >= *step.repeat_from && !is_rewritten) use = index + 1;
    }
  }
  // An AMP cannot tell a released spool from one that got no rows.
  for (const auto& [spool, use] : last_use)
    ensure(held_.contains(spool), "a spool that is read is still held");
  std::erase_if(held_, [&](SpoolId spool) {
    const bool is_read = last_use.contains(spool);
    if (!are_last && (!is_read || pinned_.contains(spool))) return false;
    steps_[is_read ? last_use[spool] : last_write[spool]].last_use.push_back(spool);
    return true;
  });
  return std::exchange(steps_, {});
}

}  // namespace ampsim::pe::optimizer
