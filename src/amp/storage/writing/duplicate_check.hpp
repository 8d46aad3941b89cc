#pragma once

#include "amp/storage/segments/segment_reader.hpp"
#include "amp/storage/writing/sorted_run.hpp"

namespace ampsim::amp {

struct CheckedRows {
  Selection kept;
  // For each new row, the rows of its hash that the table holds by the time it arrives. Only the
  // pairwise check of a table without a unique index counts them.
  uint64_t comparisons = 0;
};

bool needs_duplicate_check(const plans::TableSink& table);

// Enforces a unique primary index (2801) and a SET table's rule (2802) on a run of new rows.
//
// Only rows of one partition and row hash can clash. Those are compared pair by pair, as Teradata
// does it, which is why a SET table with many rows to an index value is slow to fill. The hashed
// check instead compares only rows that also agree in a hash of all their columns.
CheckedRows check_duplicates(const plans::TableSink& table, const SortedRun& run,
                             std::span<const SegmentReader> stored);

}  // namespace ampsim::amp
