#pragma once

#include "amp/storage/files/file_contents.hpp"
#include "amp/storage/writing/segment_update.hpp"
#include "amp/storage/writing/sorted_run.hpp"

namespace ampsim::amp {

// The run must not be empty.
FileContents encode_segment(const SortedRun& run, const Buffer<PartitionTotals>& partitions,
                            const plans::TableSink& table);

FileContents encode_replacements(const Replacements& replacements, const plans::TableSink& table);

// `rows` is the number of bits in use, and `partitions` counts the rows that are left.
FileContents encode_deletions(const Buffer<uint8_t>& deleted_bits, size_t rows,
                              const Buffer<PartitionTotals>& partitions,
                              const plans::TableSink& table);

}  // namespace ampsim::amp
