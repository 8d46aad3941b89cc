#include "amp/operators/join/pair_cursor.hpp"

#include "amp/operators/join/pair_sieve.hpp"
#include "amp/operators/rows.hpp"

namespace ampsim::amp {
namespace {

// Copies whole registers, which suits the short lists that most keys have. Both ends are padded.
void copy_partners(uint32_t probe_row, const uint32_t* partners, size_t count,
                   uint32_t* __restrict probe, uint32_t* __restrict build) {
  constexpr size_t kStride = 8;
  for (size_t done = 0; done < count; done += kStride) {
    std::fill_n(probe + done, kStride, probe_row);
    std::memcpy(build + done, partners + done, kStride * sizeof(uint32_t));
  }
}

}  // namespace

RowPairs RowPairs::keep(const Selection& positions) const {
  return {keep_rows(probe, positions), keep_rows(build, positions)};
}

RowPairs PairCursor::next() {
  if (done()) return {};
  if (is_unique()) {
    position_ = matches_.rows.size();
    return first_pairs();
  }
  RowPairs pairs{Selection(kBatchRows), Selection(kBatchRows)};
  const size_t count = sieve_ == nullptr ? add_from_groups(pairs) : add_from_sieve(pairs);
  pairs.probe.shrink(count);
  pairs.build.shrink(count);
  return pairs;
}

size_t PairCursor::add_from_groups(RowPairs& pairs) {
  size_t count = 0;
  while (!done()) {
    if (position_ + kPrefetchDistance < matches_.ids.size()) {
      __builtin_prefetch(&groups_.starts[matches_.ids[position_ + kPrefetchDistance]]);
      const uint32_t coming = matches_.ids[position_ + kPrefetchDistance / 2];
      __builtin_prefetch(&groups_.rows[groups_.starts[coming]]);
    }
    const uint32_t group = matches_.ids[position_];
    const size_t first = groups_.starts[group] + partners_passed_;
    const size_t left = groups_.starts[group + 1] - first;
    const size_t taken = std::min(left, kBatchRows - count);
    copy_partners(current_row(), &groups_.rows[first], taken, &pairs.probe[count],
                  &pairs.build[count]);
    count += taken;
    if (taken < left) {
      partners_passed_ += taken;
      break;
    }
    skip_current_row();
  }
  return count;
}

size_t PairCursor::add_from_sieve(RowPairs& pairs) {
  size_t count = 0;
  for (; !done(); skip_current_row()) {
    const std::span room(pairs.build.data() + count, kBatchRows - count);
    const size_t found = sieve_->sift(current_row(), partners_passed_, room);
    std::fill_n(pairs.probe.data() + count, found, current_row());
    count += found;
    if (partners_passed_ != kNoRow) break;
  }
  return count;
}

RowPairs PairCursor::first_sifted_pairs() const {
  Selection partners(matches_.rows.size(), kNoRow);
  for (size_t index = 0; index < partners.size(); ++index) {
    uint32_t position = 0;
    sieve_->sift(matches_.rows[index], position, {&partners[index], 1});
  }
  return RowPairs{matches_.rows, partners}.keep(positions_without(partners, kNoRow));
}

RowPairs PairCursor::first_pairs() const {
  if (sieve_ != nullptr) return first_sifted_pairs();
  const Selection places = is_unique() ? matches_.ids : gather(groups_.starts.data(), matches_.ids);
  return {matches_.rows, groups_.rows.empty() ? places : gather(groups_.rows.data(), places)};
}

void PairCursor::skip_rows(const Flags& skipped) {
  const Selection kept =
      rows_without_flag(gather(skipped.data(), matches_.rows).data(), matches_.rows.size());
  matches_ = {keep_rows(matches_.rows, kept), keep_rows(matches_.ids, kept)};
}

void PairCursor::skip_current_row() {
  ++position_;
  partners_passed_ = 0;
}

}  // namespace ampsim::amp
