#pragma once

#include "tuning/advise/sql/conditions.hpp"
#include "tuning/advise/trial/proof.hpp"

// Which partitions a statement really needs, found by asking the data.
namespace ampsim::tuning::advise {

// A column that one level of its table's partitioning depends on alone.
struct PartitionColumn {
  const Field* field = nullptr;
  std::string level;  // The level's expression, said of that field.
};

// Of the source's own table, or of those whose columns it passes on.
std::vector<PartitionColumn> partition_columns(const Source& source);
// A level's expression with `name` in place of its columns.
std::string level_on(const pe::PartitionLevel& level, const std::string& name);

// Values of a column, as SQL. An empty end is open.
struct ValueRange {
  std::string low;
  std::string high;
};

struct NeededPartitions {
  std::vector<ValueRange> ranges;
  bool needs_null = false;
  size_t partitions = 0;
  size_t partitions_read = 0;
  double rows_read = 0;
  double rows_in_partitions = 0;
  double rows_wanted = 0;

  std::string test(const std::string& column) const;
  // Do the wanted rows fill a good part of their partitions? If not, they are together by chance.
  bool is_dense() const;
  // "reads 366 partitions of t (2,000,000 rows), but only 6 hold rows that it wants"
  std::string phrase(const std::string& table) const;
};

// The partitions with rows that meet `conditions` once joined to `others`. Absent unless naming
// them would spare a good part of what is read now.
std::optional<NeededPartitions> needed_partitions(Scratch& scratch, const PartitionColumn& column,
                                                  std::span<const Source* const> others,
                                                  std::vector<std::string> conditions);

// Adds the ranges as a filter on the bare column.
Proposal name_partitions(const Field& field, const NeededPartitions& needed);

}  // namespace ampsim::tuning::advise
