#pragma once

#include <span>
#include <string>
#include <string_view>

#include "plans/report.hpp"

// What each AMP did in a step, as the log holds it: a JSON array with one array for each AMP.
namespace ampsim::pe {

inline constexpr std::string_view kNoAmpMeters = "[]";

std::string encode_amp_meters(std::span<const plans::AmpMeters> amps);
// A log can hold millions of these, so it reads only what the encoder writes, and quickly.
std::vector<plans::AmpMeters> decode_amp_meters(std::string_view text);

}  // namespace ampsim::pe
