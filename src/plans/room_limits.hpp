#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ampsim {
struct Settings;
}

namespace ampsim::plans {

// Real bytes for each rank. What is left out, each rank works out from its own host.
struct RoomLimits {
  std::optional<uint64_t> memory;
  std::optional<uint64_t> spill;
  std::string spill_folder;

  bool operator==(const RoomLimits&) const = default;
};

RoomLimits room_limits_of(const Settings& settings);

}  // namespace ampsim::plans
