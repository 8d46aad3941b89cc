#pragma once

#include "amp/operator.hpp"
#include "amp/storage/scanning/stretch.hpp"
#include "plans/report.hpp"

namespace ampsim::amp {

// Works out which rows a scan reads, and counts all of them at once, so that the meters do not
// depend on where a reader stops or where segments end. `lookup_rows` is the spool of scan.lookup.
//
// The stretches are ordered by segment and row, and each lies within one partition.
std::vector<Stretch> cover_scan(const plans::TableScan& scan,
                                std::span<const SegmentReader> segments, Operator* lookup_rows,
                                uint32_t amp_count, plans::AmpMeters& meters);

// Leaves out the blocks whose minima and maxima show that the scan wants none of their rows.
std::vector<Stretch> skip_blocks(const std::vector<Stretch>& stretches,
                                 std::span<const SegmentReader> segments,
                                 const plans::TableScan& scan);

}  // namespace ampsim::amp
