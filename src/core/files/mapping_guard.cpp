#include "core/files/mapping_guard.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <map>
#include <tuple>

#include "core/error.hpp"
#include "core/host.hpp"

namespace ampsim {
namespace {

struct GuardedMapping {
  uintptr_t end = 0;
  std::string line;
};

// By start, descending. The signal comes from the instruction that reads a mapping, and so never
// while this is being changed.
std::map<uintptr_t, GuardedMapping, std::greater<>> guarded_mappings;
struct sigaction earlier_bus_action;

void on_bus_error(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  const auto address = reinterpret_cast<uintptr_t>(fault->si_addr);
  const auto found = guarded_mappings.lower_bound(address);
  if (found != guarded_mappings.end() && address < found->second.end) {
    const std::string& line = found->second.line;
    std::ignore = write(STDERR_FILENO, line.data(), line.size());
    _exit(kSevereExitStatus);
  }
  sigaction(SIGBUS, &earlier_bus_action, nullptr);
  raise(SIGBUS);
}

bool catch_bus_errors() {
  struct sigaction action {};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  return sigaction(SIGBUS, &action, &earlier_bus_action) == 0;
}

}  // namespace

void guard_mapping(const void* start, size_t length, std::string last_words) {
  [[maybe_unused]] static const bool is_caught = catch_bus_errors();
  const auto address = reinterpret_cast<uintptr_t>(start);
  guarded_mappings[address] = {
      address + length, fmt::format(" *** Failure {} {}\n", static_cast<int>(ErrorCode::Storage),
                                    with_host(std::move(last_words)))};
}

void forget_mapping(const void* start) {
  guarded_mappings.erase(reinterpret_cast<uintptr_t>(start));
}

}  // namespace ampsim
