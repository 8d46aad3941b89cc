#include "plans/step_record.hpp"

namespace ampsim::plans {

void StepRecord::add_run(const Report& report, double seconds) {
  ++runs;
  failed = report.failure.has_value();
  wall_seconds += seconds;
  work_seconds += report.work_seconds;
  transfer_seconds += report.transfer_seconds;
  wait_seconds += report.wait_seconds;
  bytes_sent += report.bytes_sent;
  spilled_bytes += report.spilled_bytes;
  add_meters(amps, report.amps);
}

double critical_path_seconds(std::span<const StepRecord> records) {
  double seconds = 0;
  for (const StepRecord& record : records) seconds += highest(record.amps, &AmpMeters::cpu_seconds);
  return seconds;
}

void add_meters(std::vector<AmpMeters>& sums, std::span<const AmpMeters> more) {
  std::vector<AmpMeters> merged;
  merged.reserve(std::max(sums.size(), more.size()));
  auto earlier = sums.begin();
  for (const AmpMeters& meters : more) {
    while (earlier != sums.end() && earlier->amp < meters.amp) merged.push_back(*earlier++);
    const bool is_known = earlier != sums.end() && earlier->amp == meters.amp;
    AmpMeters& sum = merged.emplace_back(is_known ? *earlier++ : AmpMeters{meters.amp});
    sum.cpu_seconds += meters.cpu_seconds;
    sum.rows_read += meters.rows_read;
    sum.rows_produced += meters.rows_produced;
    sum.rows_kept += meters.rows_kept;
    sum.io_count += meters.io_count;
    sum.spool_written += meters.spool_written;
    sum.spool_held = std::max(sum.spool_held, meters.spool_held);
    sum.duplicate_comparisons += meters.duplicate_comparisons;
    sum.rows_staying += meters.rows_staying;
    sum.wire_bytes += meters.wire_bytes;
  }
  merged.insert(merged.end(), earlier, sums.end());
  sums = std::move(merged);
}

}  // namespace ampsim::plans
