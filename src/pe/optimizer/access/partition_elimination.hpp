#pragma once

#include "pe/optimizer/column_set.hpp"

// Static partition elimination. With a table in monthly partitions:
//
//   WHERE day BETWEEN DATE '2024-02-10' AND DATE '2024-03-05'    2 partitions
//   WHERE day + 1 = DATE '2024-02-10'                            all of them
//
// CURRENT_DATE and USING values are constants by now, so they eliminate too. Each level is worked
// out alone, so an OR across levels keeps every pairing of its branches' partitions.
namespace ampsim::pe::optimizer {

// Absent if no partition can be ruled out.
std::optional<std::vector<plans::PartitionRange>> partitions_to_read(const logical::TableScan& scan,
                                                                     const Conditions& conditions);

struct PartitionsRead {
  int64_t count = 1;  // A table without partitioning has one.
  double share = 1;   // Of the partitions that the table defines, whether or not they hold rows.
};

PartitionsRead partitions_read(const Table& table, const plans::TableScan& planned);

}  // namespace ampsim::pe::optimizer
