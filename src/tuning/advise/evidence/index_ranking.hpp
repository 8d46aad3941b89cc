#pragma once

#include "pe/catalog/table.hpp"
#include "tuning/advise/trial/scratch.hpp"

namespace ampsim::tuning::advise {

// Columns that could be a table's primary index, and how its present rows would lie.
struct IndexCandidate {
  std::vector<uint32_t> columns;
  double skew = 0;
  double rows_per_hash = 0;  // How many rows share the average row's hash.
  double most_rows_per_hash = 0;
  // Rows that the workload would no longer move or scan, less those that it would begin to.
  double rows_saved = 0;
  double cost = 0;

  // "a skew of 2% and 1 row for each hash value"
  std::string phrase() const;
};

// The best first, with the present index among them. The workload's joins, lookups and
// redistributions suggest candidates, and so does each of the table's first columns.
std::vector<IndexCandidate> rank_indexes(Scratch& scratch, const pe::Table& table,
                                         std::span<const Execution> workload);

}  // namespace ampsim::tuning::advise
