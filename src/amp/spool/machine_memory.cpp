#include "amp/spool/machine_memory.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace ampsim::amp {
namespace {

uint64_t available_on_host() {
  std::ifstream figures("/proc/meminfo");
  uint64_t kibibytes = 0;
  for (std::string word; figures >> word;) {
    if (word == "MemAvailable:" && figures >> kibibytes) return kibibytes << 10;
  }
  return UINT64_MAX;
}

// A group is bound by its own limit and by those of all the groups above it.
uint64_t least_limit_up_from(const std::string& root, std::string group, const char* file) {
  uint64_t least = UINT64_MAX;
  for (;; group.erase(group.rfind('/'))) {
    uint64_t limit = 0;
    if (std::ifstream(root + group + '/' + file) >> limit) least = std::min(least, limit);
    if (!group.starts_with('/')) return least;
  }
}

// A line reads "0::GROUP" for version 2 of control groups, and "4:memory:GROUP" for version 1.
uint64_t control_group_limit() {
  uint64_t least = UINT64_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string number, controller, group; std::getline(groups, number, ':') &&
                                              std::getline(groups, controller, ':') &&
                                              std::getline(groups, group);) {
    if (controller.empty()) {
      least = std::min(least, least_limit_up_from("/sys/fs/cgroup", group, "memory.max"));
    } else if (controller == "memory") {
      least = std::min(
          least, least_limit_up_from("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

}  // namespace

uint64_t available_memory() {
  return std::min(available_on_host(), control_group_limit());
}

}  // namespace ampsim::amp
