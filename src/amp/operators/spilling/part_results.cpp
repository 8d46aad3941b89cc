#include "amp/operators/spilling/part_results.hpp"

#include "amp/operators/spilling/run_merge.hpp"
#include "amp/operators/spilling/streams.hpp"
#include "amp/spool/spool_writer.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

// A join on a hot key can give more rows than any disk holds, and all to be counted. A part that
// gives this many times its input is paused instead, and makes the rest as the merge asks for it.
constexpr uint64_t kMostStoredExpansion = 16;
// Each keeps its build side meanwhile.
constexpr size_t kMostPausedParts = 3;

}  // namespace

void PartResults::add(OperatorPointer rows, uint64_t input_rows) {
  const uint64_t most_stored =
      paused_parts_ < kMostPausedParts ? kMostStoredExpansion * input_rows : UINT64_MAX;
  SpoolWriter writer(context_.workspace(), SpoolWriter::Place::Disk);
  for (uint64_t stored = 0; stored <= most_stored;) {
    const std::optional<Batch> batch = rows->next();
    if (!batch) {
      if (stored > 0) runs_.push_back(read_shares({writer.finish()}));
      return;
    }
    writer.add(*batch);
    stored += batch->rows();
  }
  ++paused_parts_;
  runs_.push_back(chain(read_shares({writer.finish()}), std::move(rows)));
}

OperatorPointer PartResults::merge(std::vector<Type> types,
                                   const std::vector<uint32_t>& row_numbers) {
  std::vector<plans::SortKey> keys;
  keys.reserve(row_numbers.size());
  for (const uint32_t column : row_numbers) {
    keys.push_back({.value = expr::make_column(column, kBigInt, {}), .nulls_first = false});
  }
  return without_columns(merge_runs(std::move(runs_), std::move(types),
                                    RunOrder::by(std::move(keys), context_), context_.workspace()),
                         row_numbers);
}

}  // namespace ampsim::amp
