#include "bynet/same_build.hpp"

#include <xxhash.h>

#include <filesystem>
#include <fstream>

#include "bynet/bynet.hpp"
#include "bynet/start_up.hpp"
#include "core/error.hpp"
#include "core/host.hpp"

namespace ampsim::bynet {
namespace {

constexpr const char* kOwnProgram = "/proc/self/exe";

}  // namespace

std::string checksum_of_program() {
  constexpr size_t kBlockBytes = 128 << 10;
  std::ifstream program(kOwnProgram, std::ios::binary);
  std::string block(kBlockBytes, '\0');
  uint64_t checksum = 0;
  while (program.read(block.data(), kBlockBytes).gcount() > 0) {
    checksum = XXH3_64bits_withSeed(block.data(), program.gcount(), checksum);
  }
  return fmt::format("{:016x}", checksum);
}

void require_same_build(Bynet& bynet) {
  const std::string checksum = checksum_of_program();
  std::error_code unnamed;
  const std::string own =
      fmt::format("{} ({} on {})", checksum,
                  std::filesystem::read_symlink(kOwnProgram, unnamed).string(), host_name());
  const std::string first = bynet.broadcast(own);
  if (!first.starts_with(checksum)) {
    abort_job(fmt::format(
        "The ranks are of different builds of ampsim, so the job will not start. Rank {} runs {}, "
        "and rank 0 runs {}. Install the same program file on every host.",
        bynet.rank(), own, first.c_str()));
  }
  bynet.gather({});  // Keeps rank 0 from beginning before all have agreed.
}

}  // namespace ampsim::bynet
