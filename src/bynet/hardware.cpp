#include "bynet/hardware.hpp"

#include <mpi.h>
#include <sched.h>
#include <sys/utsname.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>

#include "bynet/start_up.hpp"
#include "core/error.hpp"

namespace ampsim::bynet {
namespace {

// Typical of a serialized step, of a rank's report, and of a round of an exchange.
constexpr size_t kProbeStepBytes = 1024;
constexpr size_t kProbeReportBytes = 256;
constexpr size_t kProbeRoundBytes = 2 << 20;

constexpr std::chrono::milliseconds kTimeForEachProbe{600};
constexpr size_t kFewestProbes = 5;

std::string processor_name() {
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "";
}

int count_host_cores(const Bynet& bynet) {
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  const int cores = bynet.rank_count() == 1 ? CPU_COUNT(&own) : find_host_share().cores;
  // A container may see every core and yet be given the time of only a few.
  int64_t quota = 0;
  int64_t period = 0;
  std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
  return period == 0 ? cores : static_cast<int>(std::clamp<int64_t>(quota / period, 1, cores));
}

// The median time of `probe`, which follows `prepare` each time. Rank 0 says when to stop.
template <class Prepare, class Probe>
double median_seconds(Bynet& bynet, Prepare prepare, Probe probe) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + kTimeForEachProbe;
  std::vector<double> times;
  const auto goes_on = [&] { return times.size() < kFewestProbes || Clock::now() < end; };
  for (prepare(); !bynet.broadcast(goes_on() ? "more" : "").empty(); prepare()) {
    const Clock::time_point start = Clock::now();
    probe();
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double all_to_all_seconds(Bynet& bynet, size_t bytes_to_each) {
  std::vector<size_t> sizes(bynet.rank_count(), bytes_to_each);
  sizes[bynet.rank()] = 0;
  Bytes frames(bytes_to_each * (sizes.size() - 1));
  // Written afresh as rows are, so that no receiver still has them in its cache.
  const auto write = [&] { std::fill_n(frames.data(), frames.size(), std::byte{1}); };
  return median_seconds(bynet, write,
                        [&] { bynet.redistribute(frames, sizes, Progress::Finished); });
}

}  // namespace

std::string mpi_version() {
  std::string text(MPI_MAX_LIBRARY_VERSION_STRING, '\0');
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  const std::string whole = text.c_str();
  return whole.substr(0, whole.find_first_of(",\n"));
}

std::vector<Host> describe_hosts(Bynet& bynet) {
  utsname system{};
  uname(&system);
  const std::string own =
      fmt::format("{}\n{}\n{} {} {}\n{}", system.nodename, processor_name(), system.sysname,
                  system.release, system.machine, count_host_cores(bynet));
  std::vector<Host> hosts;
  for (const std::string& description : bynet.gather(own)) {
    std::istringstream lines(description);
    Host host;
    for (std::string* text : {&host.name, &host.processor, &host.system}) {
      std::getline(lines, *text);
    }
    lines >> host.cores;
    const auto known = std::find_if(hosts.begin(), hosts.end(),
                                    [&](const Host& other) { return other.name == host.name; });
    ++(known == hosts.end() ? hosts.emplace_back(host) : *known).ranks;
  }
  return hosts;
}

Network measure_network(Bynet& bynet) {
  Network network{.ranks = static_cast<uint32_t>(bynet.rank_count())};
  // The heaviest probe comes first: until ranks have worked a while, the kernel may keep two on one
  // core.
  const size_t bytes_to_each = (kProbeRoundBytes / network.ranks / kFrameBytes + 1) * kFrameBytes;
  network.bytes_per_second = static_cast<double>(bytes_to_each * (network.ranks - 1)) /
                             all_to_all_seconds(bynet, bytes_to_each);
  network.latency_seconds = all_to_all_seconds(bynet, kFrameBytes);
  const auto nothing = [] {};
  network.dispatch_seconds = median_seconds(bynet, nothing, [&] {
    bynet.broadcast(std::string(kProbeStepBytes, ' '));
    bynet.gather(std::string(kProbeReportBytes, ' '));
  });
  return network;
}

}  // namespace ampsim::bynet
