#include "pe/log/amp_meters_text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>

#include "core/error.hpp"

namespace ampsim::pe {

std::string encode_amp_meters(std::span<const plans::AmpMeters> amps) {
  if (amps.empty()) return std::string(kNoAmpMeters);
  fmt::memory_buffer json;
  for (const plans::AmpMeters& amp : amps) {
    fmt::format_to(fmt::appender(json), FMT_COMPILE("{}[{},{},{},{},{},{},{},{},{}]"),
                   json.size() == 0 ? '[' : ',', amp.amp, std::llround(amp.cpu_seconds * 1e9),
                   amp.rows_read, amp.rows_produced, amp.rows_kept, amp.io_count, amp.spool_written,
                   amp.spool_held, amp.duplicate_comparisons);
  }
  return fmt::to_string(json) + "]";
}

std::vector<plans::AmpMeters> decode_amp_meters(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto is_digit = [&] { return at < end && *at >= '0' && *at <= '9'; };
  const auto find_number = [&] {
    while (at < end && !is_digit()) ++at;
    return at < end;
  };
  const auto next = [&] {
    if (!find_number()) fail(ErrorCode::Storage, "The query log is damaged.");
    uint64_t number = 0;
    while (is_digit()) number = number * 10 + (*at++ - '0');
    return number;
  };
  std::vector<plans::AmpMeters> amps;
  while (find_number()) {
    amps.push_back({.amp = static_cast<uint32_t>(next()),
                    .cpu_seconds = static_cast<double>(next()) / 1e9,
                    .rows_read = next(),
                    .rows_produced = next(),
                    .rows_kept = next(),
                    .io_count = next(),
                    .spool_written = next(),
                    .spool_held = next(),
                    .duplicate_comparisons = next()});
  }
  return amps;
}

}  // namespace ampsim::pe
