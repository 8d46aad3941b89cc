#pragma once

#include "pe/catalog/catalog.hpp"
#include "tuning/advise/finding.hpp"
#include "tuning/advise/trial/scratch.hpp"

namespace ampsim::tuning::advise {

// Ranks a table's possible primary indexes for those of the statements that use it, and replays
// them under the best few. The finding lists the ranking, and has a fix if one was proved. The
// statements need only their text and query id.
Finding advise_on_index(Scratch& scratch, const pe::TablePointer& table,
                        std::span<const Execution> statements, bool needs_clear_gain = false);

}  // namespace ampsim::tuning::advise
