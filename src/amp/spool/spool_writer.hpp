#pragma once

#include "amp/spool/coalescing.hpp"
#include "amp/spool/workspace.hpp"

namespace ampsim::amp {

// About what a copy of the rows would take in memory. Text is judged by a sample.
size_t estimated_bytes(const Batch& rows);

// Keeps one AMP's rows in their order, to be read later. Those that go to disk go in large blocks.
class SpoolWriter {
 public:
  enum class Place : uint8_t { WhereThereIsRoom, Disk };

  explicit SpoolWriter(Workspace& workspace, Place place = Place::WhereThereIsRoom)
      : workspace_(workspace), place_(place) {}

  void add(const Batch& rows);
  void add_all(Operator& rows);

  // Leaves the writer empty.
  Share finish();

 private:
  void write_block();

  Workspace& workspace_;
  Place place_;
  Parcels parcels_;
  BatchJoiner block_;
  size_t block_bytes_ = 0;
};

}  // namespace ampsim::amp
