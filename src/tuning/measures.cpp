#include "tuning/measures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/nearest_name.hpp"
#include "core/readable.hpp"

namespace ampsim::tuning {
namespace {

template <auto kMember>
double read(const Figures& figures) {
  return static_cast<double>(figures.*kMember);
}

constexpr std::array kMeasures{
    Measure{"elapsed_s", "Wall time", "wall time", "measured", Unit::Seconds,
            read<&Figures::elapsed_seconds>},
    Measure{"amp_cpu_s", "CPU, all AMPs", "CPU", "measured", Unit::Seconds,
            read<&Figures::amp_cpu_seconds>},
    Measure{"max_amp_cpu_s", "CPU, busiest AMP", "the busiest AMP's CPU", "measured", Unit::Seconds,
            read<&Figures::max_amp_cpu_seconds>},
    Measure{"critical_path_s", "Critical path", "critical path", "derived", Unit::Seconds,
            read<&Figures::critical_path_seconds>},
    Measure{"active_amps", "Active AMPs", "active AMPs", "counted", Unit::Count,
            read<&Figures::active_amps>},
    Measure{"io_count", "I/O", "I/O", "counted", Unit::Count, read<&Figures::io_count>},
    Measure{"spool_bytes", "Peak spool", "spool", "counted", Unit::Bytes,
            read<&Figures::spool_bytes>},
    Measure{"redistributed_rows", "Rows redistributed", "redistributed rows", "counted",
            Unit::Count, read<&Figures::redistributed_rows>},
    Measure{"duplicated_rows", "Rows duplicated", "duplicated rows", "counted", Unit::Count,
            read<&Figures::duplicated_rows>},
};

}  // namespace

Type Measure::type() const {
  return unit == Unit::Seconds ? kFloat : kBigInt;
}

Value Measure::value(const Figures& figures) const {
  return unit == Unit::Seconds ? Value::of_float(of(figures))
                               : Value::of_integer(static_cast<Int128>(of(figures)));
}

std::string Measure::readable_text(const Figures& figures) const {
  if (unit == Unit::Seconds) return readable_seconds(of(figures));
  return unit == Unit::Bytes ? readable_bytes(of(figures)) : readable_count(of(figures));
}

double Measure::ratio(const Figures& before, const Figures& after) const {
  return of(before) == of(after) ? 1 : of(before) / of(after);
}

void add_figures(Figures& total, const Figures& more) {
  total.elapsed_seconds += more.elapsed_seconds;
  total.amp_cpu_seconds += more.amp_cpu_seconds;
  total.max_amp_cpu_seconds += more.max_amp_cpu_seconds;
  total.critical_path_seconds += more.critical_path_seconds;
  total.active_amps = std::max(total.active_amps, more.active_amps);
  total.io_count += more.io_count;
  total.spool_bytes = std::max(total.spool_bytes, more.spool_bytes);
  total.redistributed_rows += more.redistributed_rows;
  total.duplicated_rows += more.duplicated_rows;
}

std::string readable_ratio(double ratio) {
  if (std::isinf(ratio)) return "infinite";
  return ratio < 100 ? fmt::format("{:.2f}", ratio) : readable_count(ratio);
}

std::span<const Measure> measures() {
  return kMeasures;
}

const Measure& find_measure(std::string_view key) {
  std::vector<std::string> keys;
  for (const Measure& measure : kMeasures) {
    if (measure.key == key) return measure;
    keys.emplace_back(measure.key);
  }
  fail(ErrorCode::BadSetting, "There is no figure '{}'.{}", key, suggest_nearest(key, keys, true));
}

}  // namespace ampsim::tuning
