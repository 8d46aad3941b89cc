#pragma once

#include <cstdint>
#include <map>

#include "core/error.hpp"

namespace ampsim::bteq {

class Words;

// BTEQ's severities, which are also the exit statuses.
inline constexpr int kWarning = 4;
inline constexpr int kUserError = 8;
inline constexpr int kSevereError = kSevereExitStatus;

// A request after .LOGOFF. BTEQ has a severity for it, 2, but no error number.
inline constexpr ErrorCode kNotLoggedOn{9911};

int default_severity(ErrorCode code);

// The values that .IF and .QUIT can name.
struct Status {
  uint64_t error_code = 0;  // Of the last request, like the activity count.
  uint64_t activity_count = 0;
  uint64_t error_level = 0;  // The worst severity so far.
  uint64_t system_return_code = 0;

  // Reads a number, or the name of one of these.
  uint64_t read_value(Words& words) const;
  // Reads comparisons joined by AND, OR and NOT.
  bool read_condition(Words& words) const;
};

class Severities {
 public:
  uint64_t of(ErrorCode code) const;
  // Reads the rest of .SET ERRORLEVEL.
  void assign(Words& words);

 private:
  std::map<uint64_t, uint64_t> by_code_;
  bool enabled_ = true;
};

}  // namespace ampsim::bteq
