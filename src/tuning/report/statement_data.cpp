#include "tuning/report/statement_data.hpp"

#include <algorithm>

#include "tuning/report/spread_data.hpp"

namespace ampsim::tuning {
namespace {

using nlohmann::json;
using plans::AmpMeters;

json end_data(const pe::StepEnd& end) {
  json data;
  data["kind"] = end.kind;
  data["name"] = end.name;
  data["way"] = end.way;
  if (end.bytes > 0) {
    data["rows"] = end.rows;
    data["bytes"] = end.bytes;
  }
  return data;
}

template <class Number>
json meter_data(const pe::LoggedStep& step, Number AmpMeters::*meter, uint32_t group_size) {
  if (step.amps.empty()) {
    const auto total = static_cast<double>(step.total.*meter);
    const auto most = static_cast<double>(step.most.*meter);
    return {{"total", short_number(total)},
            {"most", most > 0 || total == 0 ? short_number(most) : json()}};
  }
  std::vector<AmpValue> values;
  values.reserve(step.amps.size());
  for (const AmpMeters& amp : step.amps)
    values.push_back({amp.amp, static_cast<double>(amp.*meter)});
  return spread_data(values, group_size);
}

// The CPU of the second busiest AMP, of those a tenth and half of the way down, and of the least
// busy: all that a timeline needs of any number of AMPs.
json cpu_by_rank(std::span<const AmpMeters> amps, uint32_t amp_count) {
  std::vector<double> seconds;
  for (const AmpMeters& amp : amps) seconds.push_back(amp.cpu_seconds);
  json data = json::array();
  for (const uint32_t place : {1U, amp_count / 10, amp_count / 2, amp_count - 1}) {
    if (place >= seconds.size()) {
      data.push_back(0);
      continue;
    }
    std::nth_element(seconds.begin(), seconds.begin() + place, seconds.end(), std::greater());
    data.push_back(short_number(seconds[place]));
  }
  return data;
}

void add_measurements(const pe::LoggedStep& step, uint32_t group_size, json& data) {
  const pe::StepOutline& outline = step.outline;
  data["failed"] = outline.failed;
  data["actual_rows"] = outline.actual_rows;
  data["comparisons"] = outline.duplicate_comparisons;
  data["spilled_bytes"] = outline.spilled_bytes;
  data["wall_s"] = short_number(step.wall_seconds);
  data["work_s"] = short_number(outline.work_seconds);
  data["wait_s"] = short_number(step.wait_seconds);
  data["bytes_sent"] = step.bytes_sent;
  data["active_amps"] = step.active_amps;
  data["group_size"] = group_size;
  data["cpu"] = meter_data(step, &AmpMeters::cpu_seconds, group_size);
  data["read"] = meter_data(step, &AmpMeters::rows_read, group_size);
  data["kept"] = meter_data(step, &AmpMeters::rows_kept, group_size);
  data["io"] = meter_data(step, &AmpMeters::io_count, group_size);
  data["spool"] = meter_data(step, &AmpMeters::spool_written, group_size);
  json& hot_keys = data["hot_keys"] = json::array();
  for (const plans::HotKey& hot : step.hot_keys) {
    hot_keys.push_back(
        {{"amp", hot.amp}, {"key", hot.key}, {"value", hot.value}, {"rows", hot.rows}});
  }
}

}  // namespace

json statement_data(const pe::LoggedStatement& statement) {
  json data = figures_data(statement.figures);
  data["id"] = statement.query_id;
  data["session"] = statement.session_number;
  data["user"] = statement.user;
  data["database"] = statement.default_database;
  data["band"] = statement.query_band;
  data["type"] = statement.type;
  data["sql"] = statement.sql;
  data["error_code"] = statement.error_code;
  data["error"] = statement.error_text;
  data["start_ms"] = statement.start_time / 1000;
  data["parser_s"] = short_number(statement.parser_seconds);
  data["rows"] = statement.result_rows;
  data["max_amp_io"] = statement.max_amp_io;
  return data;
}

json step_data(const pe::LoggedStep& step, uint32_t amp_count, uint32_t group_size) {
  const pe::StepOutline& outline = step.outline;
  json data;
  data["name"] = outline.name;
  data["work"] = outline.work;
  json& inputs = data["inputs"] = json::array();
  for (const pe::StepEnd& input : outline.inputs) inputs.push_back(end_data(input));
  data["output"] = end_data(outline.output);
  data["estimated_rows"] = short_number(std::round(outline.estimated_rows));
  data["confidence"] = outline.confidence;
  data["runs"] = step.runs;
  if (step.runs == 0) return data;
  // One AMP's meters are small enough to keep exactly.
  add_measurements(step, step.amps.size() == 1 ? 1 : group_size, data);
  data["cpu_by_rank"] = cpu_by_rank(step.amps, amp_count);
  return data;
}

}  // namespace ampsim::tuning
