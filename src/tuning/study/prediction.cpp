#include "tuning/study/prediction.hpp"

#include <algorithm>
#include <cmath>

#include "plans/step_record.hpp"

namespace ampsim::tuning::study {
namespace {

using plans::AmpMeters;

double redistributed_link_bytes(std::span<const AmpMeters> amps) {
  const auto bytes = static_cast<double>(total(amps, &AmpMeters::wire_bytes));
  const auto rows = static_cast<double>(total(amps, &AmpMeters::rows_produced));
  uint64_t most_rows = 0;
  for (const AmpMeters& amp : amps) {
    most_rows = std::max(most_rows, std::max(amp.rows_produced, amp.rows_kept) - amp.rows_staying);
  }
  return rows == 0 ? 0 : static_cast<double>(most_rows) * bytes / rows;
}

// The most that one AMP would send or receive if it had a rank to itself.
double busiest_link_bytes(const plans::StepRecord& record, uint32_t amp_count) {
  const std::span<const AmpMeters> amps = record.amps;
  const auto* spool = std::get_if<plans::SpoolSink>(&record.step.sink);
  if (spool != nullptr && spool->movement != plans::Movement::Duplicate) {
    return redistributed_link_bytes(amps);
  }
  // A receiver gets all but its own part. The answer's is AMP 0, and a duplication's is every AMP.
  uint64_t own = amps.empty() || amps.front().amp != 0 ? 0 : amps.front().wire_bytes;
  if (spool != nullptr) {
    for (const AmpMeters& amp : amps) own = std::min(own, amp.wire_bytes);
    if (amps.size() < amp_count) own = 0;
  }
  return static_cast<double>(total(amps, &AmpMeters::wire_bytes) - own);
}

bool is_exchange(const plans::Sink& sink) {
  const auto* spool = std::get_if<plans::SpoolSink>(&sink);
  return spool == nullptr ? std::holds_alternative<plans::AnswerSink>(sink)
                          : spool->movement != plans::Movement::Local;
}

// Work that no AMP is charged for. It is spread over the ranks, except that rank 0 alone merges a
// sorted answer.
double unmetered_seconds(const plans::StepRecord& record, uint32_t amp_count) {
  const double seconds =
      std::max(record.work_seconds - total(record.amps, &AmpMeters::cpu_seconds), 0.0);
  const auto* answer = std::get_if<plans::AnswerSink>(&record.step.sink);
  return answer != nullptr && !answer->order.empty() ? seconds : seconds / amp_count;
}

}  // namespace

void Demand::add_statement(double elapsed_seconds, std::span<const plans::StepRecord> records,
                           uint32_t amp_count, bool ranks_share_cores) {
  cpu_seconds += elapsed_seconds + critical_path_seconds(records);
  for (const plans::StepRecord& record : records) {
    cpu_seconds -= record.wall_seconds;
    if (!ranks_share_cores) cpu_seconds += unmetered_seconds(record, amp_count);
    steps += record.runs;
    if (!is_exchange(record.step.sink)) continue;
    exchanges += record.runs;
    link_bytes += busiest_link_bytes(record, amp_count);
  }
}

double predict_seconds(const Demand& demand, uint32_t amp_count, const Network& network) {
  // A collective takes as many hops as a binary tree of its ranks is deep.
  const double hops = std::ceil(std::log2(amp_count)) / std::ceil(std::log2(network.ranks));
  const double latency = static_cast<double>(demand.steps) * network.dispatch_seconds +
                         static_cast<double>(demand.exchanges) * network.latency_seconds;
  return demand.cpu_seconds + hops * latency + demand.link_bytes / network.bytes_per_second;
}

}  // namespace ampsim::tuning::study
