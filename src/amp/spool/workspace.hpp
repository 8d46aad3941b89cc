#pragma once

#include <string>

#include "amp/spool/spill_space.hpp"
#include "amp/spool/spool.hpp"

namespace ampsim::plans {
struct RoomLimits;
}

namespace ampsim::amp {

// The memory and the spill space that all the AMPs of a rank work in. It decides what stays in
// memory. A spilled parcel reads like any other, so no reader and no counted figure can tell.
class Workspace {
 public:
  // Spills go to `own_folder` unless a step names another.
  Workspace(std::string own_folder, int rank_count, int ranks_on_host);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  void begin_step(const plans::RoomLimits& limits);
  uint64_t spilled_in_step() const { return disk_.written_in_step(); }

  uint64_t limit() const { return limit_; }
  // What an operator that starts now may plan to use. It leaves as much for those still to come.
  uint64_t operator_share() const;
  // Whatever was planned, nothing should go on growing.
  bool is_nearly_full() const;
  // Rows that only wait to be read may stay in memory.
  bool has_room_to_keep() const;
  // The size in which to write rows to disk.
  uint64_t block_bytes() const;

  // The same rows, fit to be kept: as they are if there is room, and otherwise on disk.
  Parcel admit(Parcel parcel);
  Parcel spill(const Parcel& parcel);

 private:
  std::string own_folder_;
  uint64_t default_limit_;
  uint64_t limit_;
  SpillSpace disk_;
};

}  // namespace ampsim::amp
