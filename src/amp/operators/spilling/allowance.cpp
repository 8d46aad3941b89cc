#include "amp/operators/spilling/allowance.hpp"

#include "amp/operators/spilling/streams.hpp"
#include "amp/spool/spool_writer.hpp"

namespace ampsim::amp {
namespace {

// However full the memory, this fraction of the limit is not worth a spill...
constexpr uint64_t kTrivialFraction = 64;
// ...and however low the limit, a part of this size is not split again.
constexpr uint64_t kSmallestPartBytes = uint64_t{512} << 10;

// The batches, their concatenation, and the keys or arguments that are copied from that.
constexpr size_t kCopiesOfRows = 3;

}  // namespace

Allowance::Allowance(const StageContext& context)
    : workspace_(context.workspace()),
      least_(std::max(workspace_.limit() / kTrivialFraction,
                      context.depth() > 0 ? kSmallestPartBytes : 0)) {}

bool Allowance::covers(uint64_t bytes) {
  if (!share_) share_ = workspace_.operator_share();
  return bytes <= least_ || (bytes <= *share_ && !workspace_.is_nearly_full());
}

Intake take_in(Operator& rows, size_t bytes_per_row, const StageContext& context) {
  Intake intake;
  Allowance allowance(context);
  uint64_t needed = 0;
  while (std::optional<Batch> batch = rows.next()) {
    needed += kCopiesOfRows * estimated_bytes(*batch) + bytes_per_row * batch->rows();
    intake.batches.push_back(*std::move(batch));
    if (!allowance.covers(needed)) return intake;
  }
  intake.is_all = true;
  return intake;
}

StageInput put_back(Intake intake, StageInput input) {
  OperatorPointer taken = replay(std::move(intake.batches));
  input.rows = intake.is_all ? std::move(taken) : chain(std::move(taken), std::move(input.rows));
  return input;
}

}  // namespace ampsim::amp
