#pragma once

#include "pe/optimizer/steps/step_list.hpp"

namespace ampsim {
struct Settings;
}

namespace ampsim::pe::optimizer {

// Less work than this does well enough in the processor's last cache.
inline constexpr double kFewestSlices = 4;
// Of rows that are to be stored, a few slices for each segment are enough.
inline constexpr double kStoredSliceCoarseness = 4;

// Arranges for a large stage to run on one hash slice at a time. That takes no work of its own
// where the input is a table, which is stored in hash order, or has just been redistributed.
class Slicer {
 public:
  Slicer(StepList& steps, const Settings& settings, uint32_t amp_count);

  // What a stage that would hold this many rows on the busiest AMP calls for.
  static uint32_t slices_for(double rows_held, uint32_t slice_rows, uint32_t amp_count);

  // Makes the streams' rows come in order of slice, for a stage that would hold this many rows on
  // the busiest AMP. Returns the slices for each AMP: 1 if there is no need or no way.
  uint32_t arrange(std::span<Stream* const> streams, double rows_held);

  // The same for a stage with one input, whose rows the hash of `keys` has placed.
  std::optional<plans::Slicing> arrange(Stream& stream, const std::vector<Expression>& keys,
                                        double rows_held);

  // For a sort by the hash of `keys`, of rows in no order. Only a very large one gains.
  std::optional<plans::Slicing> deal(const Stream& stream,
                                     const std::vector<Expression>& keys) const;

 private:
  uint32_t most_slices(const Stream& stream);

  StepList& steps_;
  uint32_t slice_rows_;
  uint32_t amp_count_;
};

}  // namespace ampsim::pe::optimizer
