#pragma once

#include <array>
#include <span>

#include "amp/operators/stage_context.hpp"
#include "plans/pipeline.hpp"

namespace ampsim::amp {

// Tests a join's bounds on many pairs at once, for a join without keys. It rounds values to 30
// bits, so some pairs pass that the residual condition then turns away.
//
// A product join compares each probe row with all build rows. A range join first compares it with
// the minima of blocks of build rows, which spares it most blocks if those rows are sorted.
class PairSieve {
 public:
  static constexpr size_t kMostBounds = 2;

  PairSieve(const plans::Join& join, const Batch& build, StageContext& context);

  void set_probe(const Batch& probe);

  // Lists the build rows from `position` on that pass with a probe row, and returns their number.
  // `position` becomes the first that did not fit, or else kNoRow.
  size_t sift(uint32_t probe_row, uint32_t& position, std::span<uint32_t> partners) const;

 private:
  // A pair passes a bound if the build row's code is at most the probe row's.
  using Codes = std::array<Buffer<int32_t>, kMostBounds>;

  struct Bound {
    const plans::JoinBound* plan;
    std::unique_ptr<expr::Evaluator> probe;
    Range range;  // Of most of the build side's values.
  };
  struct Search;

  bool visit(size_t level, size_t first_block, size_t end_block, Search& search) const;

  std::vector<Bound> bounds_;
  std::vector<Codes> levels_;  // The build rows' codes, then the minima of each level's blocks.
  Codes probe_codes_;
};

}  // namespace ampsim::amp
