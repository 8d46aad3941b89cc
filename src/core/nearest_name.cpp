#include "core/nearest_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/text.hpp"

namespace ampsim {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    size_t diagonal = costs[0]++;
    for (size_t position = 1; position <= to.size(); ++position) {
      const size_t replaced = diagonal + (ascii_upper(letter) != ascii_upper(to[position - 1]));
      diagonal = costs[position];
      costs[position] = std::min({replaced, diagonal + 1, costs[position - 1] + 1});
    }
  }
  return costs.back();
}

}  // namespace

std::string suggest_nearest(std::string_view name, std::span<const std::string> candidates,
                            bool always) {
  const std::string* nearest = nullptr;
  size_t least = always ? SIZE_MAX : std::max<size_t>(3, name.size() / 2 + 1);
  for (const std::string& candidate : candidates) {
    const size_t distance = edit_distance(name, candidate);
    if (distance >= least) continue;
    least = distance;
    nearest = &candidate;
  }
  return nearest == nullptr ? "" : fmt::format(" Did you mean '{}'?", *nearest);
}

}  // namespace ampsim
