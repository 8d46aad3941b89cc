#pragma once

#include <string>

#include "amp/spool/spool.hpp"

namespace ampsim::amp {

class SpillFile;

// Decides where the spools of a rank's AMPs lie: in memory while they fit its budget, and then on
// disk. A spilled parcel reads like any other, so no reader and no counted figure can tell.
class SpoolMemory {
 public:
  // Spills go to `folder`.
  explicit SpoolMemory(std::string folder) : folder_(std::move(folder)) {}

  // `memory_limit` is for all of the rank's work.
  void begin_step(uint64_t memory_limit);
  uint64_t spilled_in_step() const { return spilled_in_step_; }

  // The same rows, fit to be kept. They give their room back when they are dropped.
  Parcel admit(Parcel parcel);

 private:
  Parcel spill(const Parcel& parcel);

  std::string folder_;
  std::optional<uint64_t> budget_;
  uint64_t held_ = 0;
  uint64_t spilled_in_step_ = 0;
  std::weak_ptr<SpillFile> open_file_;
};

}  // namespace ampsim::amp
