#include "tuning/report/spread_data.hpp"

#include <cmath>

#include "tuning/measures.hpp"

namespace ampsim::tuning {

using nlohmann::json;

json spread_data(std::span<const AmpValue> values, uint32_t group_size) {
  const uint32_t first = values.empty() ? 0 : values.front().amp / group_size;
  std::vector<double> groups(values.empty() ? 0 : values.back().amp / group_size - first + 1);
  double total = 0;
  AmpValue most = values.empty() ? AmpValue() : values.front();
  for (const AmpValue& each : values) {
    double& group = groups.at(each.amp / group_size - first);
    group = std::max(group, each.value);
    total += each.value;
    if (each.value > most.value) most = each;
  }
  json cells = json::array();
  for (const double group : groups) cells.push_back(short_number(group));
  json spread;
  spread["total"] = short_number(total);
  spread["most"] = short_number(most.value);
  spread["amp"] = most.amp;
  spread["first"] = first;
  spread["cells"] = std::move(cells);
  return spread;
}

uint32_t group_size_for(uint32_t amp_count, uint64_t most_groups) {
  uint32_t size = 1;
  while (size * most_groups < amp_count) size *= 2;
  return size;
}

json short_number(double value) {
  constexpr int kDigits = 4;
  constexpr double kLargestExact = 0x1p53;
  if (value == std::floor(value)) {
    return value >= 0 && value < kLargestExact ? json(static_cast<uint64_t>(value)) : json(value);
  }
  const double magnitude = std::floor(std::log10(std::abs(value)));
  const double scale = std::pow(10.0, std::max(kDigits - 1 - magnitude, 0.0));
  return std::round(value * scale) / scale;
}

json figures_data(const Figures& figures) {
  json data;
  for (const Measure& measure : measures()) {
    data[std::string(measure.key)] = short_number(measure.of(figures));
  }
  return data;
}

json measures_data() {
  json data = json::array();
  for (const Measure& measure : measures()) {
    const char* unit = measure.unit == Unit::Seconds ? "seconds"
                       : measure.unit == Unit::Bytes ? "bytes"
                                                     : "count";
    data.push_back(
        {{"key", measure.key}, {"label", measure.label}, {"kind", measure.kind}, {"unit", unit}});
  }
  return data;
}

}  // namespace ampsim::tuning
