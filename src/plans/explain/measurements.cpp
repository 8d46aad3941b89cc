#include "plans/explain/measurements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/readable.hpp"

namespace ampsim::plans {
namespace {

constexpr int kBarWidth = 30;
// Beyond this many AMPs, the busiest few get a bar each and the rest share one.
constexpr size_t kMostBars = 8;
constexpr size_t kBusiestShown = 4;

// The average of some AMPs, of which only `amps` had a part.
std::string bar_line(const std::string& label, std::span<const AmpMeters> amps, double count,
                     double longest) {
  const auto average = [&](auto meter) { return total(amps, meter) / count; };
  const double cpu = average(&AmpMeters::cpu_seconds);
  const auto length =
      static_cast<size_t>(longest == 0 ? 0 : std::lround(kBarWidth * cpu / longest));
  return fmt::format("{:<11} |{:<{}}| {:>8}  read {}, kept {}", label, std::string(length, '#'),
                     kBarWidth, readable_seconds(cpu),
                     readable_count(average(&AmpMeters::rows_read)),
                     readable_count(average(&AmpMeters::rows_kept)));
}

void add_bars(std::vector<AmpMeters> amps, uint32_t amp_count, std::vector<std::string>& lines) {
  const double longest = highest(amps, &AmpMeters::cpu_seconds);
  const size_t shown = amps.size() <= kMostBars ? amps.size() : kBusiestShown;
  if (shown < amps.size()) std::ranges::sort(amps, std::greater(), &AmpMeters::cpu_seconds);
  for (const AmpMeters& amp : std::span(amps).first(shown)) {
    lines.push_back(bar_line(fmt::format("AMP {}", amp.amp), std::span(&amp, 1), 1, longest));
  }
  if (shown == amps.size()) return;
  const auto others = static_cast<double>(amp_count - shown);
  lines.push_back(
      bar_line(readable_count(others, "other"), std::span(amps).subspan(shown), others, longest) +
      (others > 1 ? " on average" : ""));
}

std::string cost_line(std::span<const AmpMeters> amps, uint32_t amp_count) {
  return fmt::format(
      "CPU {} (skew {:.0f}%), I/O {} (skew {:.0f}%), spool written {} (skew {:.0f}%)",
      readable_seconds(total(amps, &AmpMeters::cpu_seconds)),
      skew(amps, &AmpMeters::cpu_seconds, amp_count),
      readable_count(total(amps, &AmpMeters::io_count)),
      skew(amps, &AmpMeters::io_count, amp_count),
      readable_bytes(total(amps, &AmpMeters::spool_written)),
      skew(amps, &AmpMeters::spool_written, amp_count));
}

}  // namespace

uint64_t actual_rows(const StepRecord& record) {
  const auto* spool = std::get_if<SpoolSink>(&record.step.sink);
  const bool duplicates = spool != nullptr && spool->movement == Movement::Duplicate;
  return total(record.amps, duplicates ? &AmpMeters::rows_kept : &AmpMeters::rows_produced);
}

std::vector<std::string> measurement_lines(const StepRecord& record, uint32_t amp_count) {
  std::vector<std::string> lines{
      fmt::format("Rows: estimated {}, actual {}{}. Wall time {}; {} sent between ranks.{}",
                  readable_count(record.step.estimate.rows), readable_count(actual_rows(record)),
                  record.runs > 1 ? fmt::format(" in {} rounds", record.runs) : "",
                  readable_seconds(record.wall_seconds), readable_bytes(record.bytes_sent),
                  record.failed ? " The step failed." : ""),
      cost_line(record.amps, amp_count)};
  if (const uint64_t comparisons = total(record.amps, &AmpMeters::duplicate_comparisons)) {
    lines.push_back(readable_count(comparisons, "duplicate-row comparison"));
  }
  if (record.spilled_bytes > 0)
    lines.push_back(readable_bytes(record.spilled_bytes) + " spilled to disk");
  for (const HotKey& hot : record.hot_keys) {
    lines.push_back(fmt::format("Hot key on AMP {}: {} = {}, {}", hot.amp, hot.key, hot.value,
                                readable_count(hot.rows, "row")));
  }
  add_bars(record.amps, amp_count, lines);
  return lines;
}

std::vector<std::string> summary_lines(std::span<const StepRecord> records, uint32_t amp_count) {
  std::vector<AmpMeters> amps;
  double wall_seconds = 0;
  double wait_seconds = 0;
  for (const StepRecord& record : records) {
    add_meters(amps, record.amps);
    wall_seconds += record.wall_seconds;
    wait_seconds += record.wait_seconds;
  }
  return {
      fmt::format("All steps on {}: wall time {}, critical path {}, ranks waiting {}",
                  readable_count(amp_count, "AMP"), readable_seconds(wall_seconds),
                  readable_seconds(critical_path_seconds(records)), readable_seconds(wait_seconds)),
      cost_line(amps, amp_count),
      "Times are measured. Rows, I/O and spool are counted; skew and critical path are derived."};
}

}  // namespace ampsim::plans
