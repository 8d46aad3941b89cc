#include "amp/operators/keys/runs.hpp"

#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

// Enough rows to tell a clustered column from another.
constexpr size_t kSampleRows = 64;

AMPSIM_KERNEL void flag_changes(const uint64_t* values, size_t count, uint8_t* __restrict changes) {
  changes[0] = 1;
  for (size_t row = 1; row < count; ++row) changes[row] = values[row] != values[row - 1];
}

void number_runs(const uint8_t* changes, size_t count, uint32_t* __restrict numbers) {
  uint32_t number = UINT32_MAX;
#pragma GCC unroll 8
  for (size_t row = 0; row < count; ++row) numbers[row] = number += changes[row];
}

}  // namespace

Runs runs_between(const Flags& changes) {
  const size_t count = changes.size();
  Runs runs{rows_with_flag(changes.data(), count), Selection(count)};
  if (runs.first_rows.size() == count) return {runs.first_rows, runs.first_rows};
  number_runs(changes.data(), count, runs.run_of_row.data());
  return runs;
}

std::optional<Runs> find_runs(const Buffer<uint64_t>& values) {
  const size_t count = values.size();
  if (count < kSampleRows) return std::nullopt;
  Flags changes(count);
  flag_changes(values.data(), kSampleRows, changes.data());
  if (3 * count_flags(changes.data(), kSampleRows) > 2 * kSampleRows) return std::nullopt;

  flag_changes(values.data(), count, changes.data());
  return runs_between(changes);
}

}  // namespace ampsim::amp
