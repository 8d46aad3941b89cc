#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plans/segment.hpp"

namespace ampsim::plans {

// What one AMP did in one step.
struct AmpMeters {
  uint32_t amp = 0;
  double cpu_seconds = 0;  // Measured, outside MPI calls. The rest are counted.
  uint64_t rows_read = 0;
  uint64_t rows_produced = 0;  // What its pipeline gave to the sink.
  uint64_t rows_kept = 0;      // What the sink left on this AMP, wherever it came from.
  uint64_t io_count = 0;
  uint64_t spool_written = 0;  // Bytes.
  uint64_t spool_held = 0;     // Bytes in all its spools, before the step's last uses are released.
  uint64_t duplicate_comparisons = 0;
  uint64_t rows_staying = 0;  // Of those produced, what a redistribution addressed to this AMP.
  uint64_t wire_bytes = 0;    // Measured: what it gave an exchange, as sized for the network.

  bool operator==(const AmpMeters&) const = default;
};

// What a TableSink did on one AMP. `segments` replaces that AMP's whole list.
struct TableChange {
  uint32_t amp = 0;
  std::vector<Segment> segments;
  uint64_t rows_inserted = 0;
  uint64_t rows_deleted = 0;
  uint64_t duplicates_dropped = 0;

  bool operator==(const TableChange&) const = default;
};

// A key value that brought many of a skewed step's rows to one AMP.
struct HotKey {
  uint32_t amp = 0;
  std::string key;    // As SQL: "customer_id", or "(a, b)" for several columns.
  std::string value;  // As SQL: "NULL", "(7, 'abc')".
  uint64_t rows = 0;

  bool operator==(const HotKey&) const = default;
};

struct DamagedFile {
  std::string table;  // Empty if it is no one table's.
  std::string path;
  std::string message;

  bool operator==(const DamagedFile&) const = default;
};

struct Failure {
  int code = 0;
  std::string message;

  bool operator==(const Failure&) const = default;
};

// A rank's answer to a command, or all ranks' answers joined. The lists are ordered by AMP and
// leave out AMPs that had no part in the step.
struct Report {
  std::optional<Failure> failure;
  std::vector<AmpMeters> amps;
  std::vector<TableChange> changes;
  double work_seconds = 0;      // Wall time outside the BYNET, summed over the ranks.
  double transfer_seconds = 0;  // The part of the waiting in which bytes moved.
  double wait_seconds = 0;
  uint64_t bytes_sent = 0;       // To other ranks.
  uint64_t spilled_bytes = 0;    // Of spool, to disk. Measured, like the four above.
  std::vector<HotKey> hot_keys;  // Only in answer to FindHotKeys.
  // Only in answer to CheckFiles.
  std::vector<DamagedFile> damaged_files;
  uint64_t unused_files = 0;

  bool operator==(const Report&) const = default;
};

}  // namespace ampsim::plans
