#include "plans/room_limits.hpp"

#include "core/settings.hpp"

namespace ampsim::plans {

RoomLimits room_limits_of(const Settings& settings) {
  return {settings.memory_limit, settings.spill_limit, settings.spill_folder};
}

}  // namespace ampsim::plans
