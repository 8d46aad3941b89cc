#pragma once

#include "amp/amp.hpp"

namespace ampsim::amp {

// The few key values that each have at least a twentieth of the rows, with their exact counts.
std::vector<plans::HotKey> count_hot_keys(Amp& amp, const plans::HotKeySearch& search);

}  // namespace ampsim::amp
