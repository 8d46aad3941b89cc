#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ampsim::pe {

// What statements can change about a session, and a logoff forgets.
struct Logon {
  std::string user;
  std::string default_database;
  int64_t session_number = 0;
  bool ansi_dates = false;
  int time_zone_minutes = 0;  // East of UTC.
  std::string session_query_band;
  std::string transaction_query_band;
  std::optional<int64_t> held_time;  // What local_time() gives in place of the clock's.

  // Both, as Teradata shows them: "=T> step=1; =S> job=load;".
  std::string query_band() const;
  // Microseconds since 1970, moved by the time zone.
  int64_t local_time() const;
};

}  // namespace ampsim::pe
