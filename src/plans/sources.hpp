#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/value.hpp"
#include "expr/expression.hpp"
#include "plans/file_scan.hpp"
#include "plans/segment.hpp"

// Where a pipeline's rows come from.
namespace ampsim::plans {

using SpoolId = uint32_t;

// Column positions past a table's own, each a BIGINT. A row id names a stored row for the length
// of one statement, and has the row's AMP in its top bits. It counts segments, so the scan and the
// TableSink must list the same ones. The partition number is 0 in a table without partitioning.
inline constexpr uint32_t kRowIdColumn = UINT32_MAX;
inline constexpr uint32_t kPartitionColumn = UINT32_MAX - 1;
inline constexpr int kRowIdAmpShift = 50;

// Combined partition numbers, both ends included.
struct PartitionRange {
  int64_t first = 0;
  int64_t last = 0;

  bool operator==(const PartitionRange&) const = default;
};

struct SpoolScan {
  SpoolId spool = 0;
  std::vector<Type> types;

  bool operator==(const SpoolScan&) const = default;
};

// At this level, combined partition n has the number (n - 1) / stride % count + 1.
struct PartitionLevelShape {
  int64_t stride = 1;
  int64_t count = 1;

  bool operator==(const PartitionLevelShape&) const = default;
};

// Narrows a scan at run time. The AMP first reads its own part of the spool and evaluates `values`
// on it. Without `level` they are primary-index values, and only rows with their row hashes are
// read. With it there is one, a partition's number at that level, and only such partitions are
// read.
struct SpoolLookup {
  SpoolScan spool;
  std::vector<expr::Expression> values;
  std::optional<PartitionLevelShape> level;

  bool operator==(const SpoolLookup&) const = default;
};

// Promises that a filter drops every row whose stored integer in this column of the table is NULL
// or outside min..max, so the scan may skip blocks that hold only such rows.
struct ColumnBounds {
  uint32_t column = 0;
  int64_t min = 0;
  int64_t max = 0;

  bool operator==(const ColumnBounds&) const = default;
};

// Promises that only the least, or the greatest, value of this column of the table is wanted.
struct ColumnExtreme {
  uint32_t column = 0;
  bool greatest = false;

  bool operator==(const ColumnExtreme&) const = default;
};

enum class ScanOrder : uint8_t {
  Any,
  RowKey,   // By partition, then row hash.
  RowHash,  // By row hash across partitions, or across each window of them.
};

struct TableScan {
  std::string table;  // For EXPLAIN and messages.
  std::vector<Segment> segments;
  std::vector<uint32_t> columns;
  std::vector<Type> types;  // Of those columns.
  // A primary-index lookup reads only the rows of this hash; a filter then compares the values.
  std::optional<uint32_t> row_hash;
  bool unique_index = false;
  // Only these partitions are read and counted. The ranges ascend and do not overlap.
  std::optional<std::vector<PartitionRange>> partitions;
  ScanOrder order = ScanOrder::Any;
  // For RowHash: the partitions that have rows are taken this many at a time. 0 takes them all.
  uint32_t window_partitions = 0;
  uint32_t slices = 1;  // For Any: the rows still come in order of this many hash slices.
  std::optional<SpoolLookup> lookup;
  std::vector<ColumnBounds> bounds;
  std::vector<ColumnExtreme> extremes;  // If there are any, nothing else is wanted.
  // For EXPLAIN: the index whose subtable is read, or with a lookup the one that named the rows.
  uint32_t secondary_index = 0;
  bool on_former_map = false;  // The segments are those of the AMPs that a reconfig replaces.

  bool operator==(const TableScan&) const = default;
};

// One BIGINT column. Each AMP produces an equal run of first..last.
struct SeriesScan {
  int64_t first = 0;
  int64_t last = 0;

  bool operator==(const SeriesScan&) const = default;
};

// Rows from the parsing engine. Each AMP that runs the step produces all of them.
struct ValuesScan {
  std::vector<Type> types;
  std::vector<std::vector<Value>> rows;

  bool operator==(const ValuesScan&) const = default;
};

using Source = std::variant<TableScan, SpoolScan, SeriesScan, ValuesScan, FileScan>;

}  // namespace ampsim::plans
