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
  const auto compare_with = [&](size_t rank, const std::string& other) {
    if (other.starts_with(checksum)) return;
    abort_job(fmt::format(
        "The ranks are of different builds of ampsim, so the job will not start. Rank {} runs {}, "
        "and rank {} runs {}. Install the same program file on every host.",
        bynet.rank(), own, rank, other.ends_with(')') ? other : "another"));
  };
  // Both ends compare, since an older build does not.
  compare_with(0, bynet.broadcast(own));
  const std::vector<std::string> all = bynet.gather(own);
  for (size_t rank = 0; rank < all.size(); ++rank) compare_with(rank, all[rank]);
}

}  // namespace ampsim::bynet
