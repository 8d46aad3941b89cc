#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ampsim {

// " Did you mean 'x'?" for the candidate nearest to a mistyped name, ready to end a message.
// Empty if none is near, unless `always`.
std::string suggest_nearest(std::string_view name, std::span<const std::string> candidates,
                            bool always = false);

}  // namespace ampsim
