#pragma once

#include <deque>

#include "amp/storage/scanning/stretch_reader.hpp"

namespace ampsim::amp {

// Stretches whose rows are to come out as one, in order of row hash. They are ordered by segment.
using Window = std::vector<Stretch>;

// Arranges a scan's stretches so that reading window after window gives the order that it asks for.
std::deque<Window> windows_of(const std::vector<Stretch>& stretches, const plans::TableScan& scan,
                              const StretchReader& reader, const AmpFolder& folder);

}  // namespace ampsim::amp
