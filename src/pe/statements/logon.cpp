#include "pe/statements/logon.hpp"

#include <chrono>

namespace ampsim::pe {

std::string Logon::query_band() const {
  std::string band = transaction_query_band.empty() ? "" : "=T> " + transaction_query_band;
  if (session_query_band.empty()) return band;
  return band + (band.empty() ? "=S> " : " =S> ") + session_query_band;
}

int64_t Logon::local_time() const {
  if (held_time) return *held_time;
  const auto now = std::chrono::system_clock::now() + std::chrono::minutes(time_zone_minutes);
  return std::chrono::duration_cast<std::chrono::microseconds>(now.time_since_epoch()).count();
}

}  // namespace ampsim::pe
