#include "amp/operators/join/pair_cursor.hpp"

#include "amp/operators/join/pair_sieve.hpp"
#include "amp/operators/rows.hpp"

namespace ampsim::amp {
namespace {

// A few more than a batch, so that a few rows with two partners do not make a second round.
constexpr size_t kMostPairs = kBatchRows + kBatchRows / 8;
constexpr size_t kCachedRows = 1 << 14;

// Copies whole registers, which suits the short lists that most keys have. Both ends are padded.
void copy_partners(uint32_t probe_row, const uint32_t* partners, size_t count,
                   uint32_t* __restrict probe, uint32_t* __restrict build) {
  constexpr size_t kStride = 8;
  size_t done = 0;
  do {
    std::fill_n(probe + done, kStride, probe_row);
    std::memcpy(build + done, partners + done, kStride * sizeof(uint32_t));
    done += kStride;
  } while (done < count);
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
  RowPairs pairs{Selection(kMostPairs), Selection(kMostPairs)};
  const size_t count = sieve_ == nullptr ? add_from_groups(pairs) : add_from_sieve(pairs);
  pairs.probe.shrink(count);
  pairs.build.shrink(count);
  return pairs;
}

size_t PairCursor::add_from_groups(RowPairs& pairs) {
  // In locals, since the compiler must otherwise read them again after every pair.
  const uint32_t* const rows = matches_.rows.data();
  const uint32_t* const groups = matches_.ids.data();
  const uint32_t* const starts = groups_.starts.data();
  const uint32_t* const partners = groups_.rows.data();
  uint32_t* const probe = pairs.probe.data();
  uint32_t* const build = pairs.build.data();
  const size_t end = matches_.rows.size();
  const size_t prefetch_end = groups_.rows.size() > kCachedRows ? end : 0;
  size_t position = position_;
  uint32_t passed = partners_passed_;
  size_t count = 0;
  for (; position < end; ++position, passed = 0) {
    if (position + kPrefetchDistance < prefetch_end) {
      __builtin_prefetch(&starts[groups[position + kPrefetchDistance]]);
      __builtin_prefetch(&partners[starts[groups[position + kPrefetchDistance / 2]]]);
    }
    const size_t first = starts[groups[position]] + passed;
    const size_t left = starts[groups[position] + 1] - first;
    if (left > kMostPairs - count) {
      copy_partners(rows[position], partners + first, kMostPairs - count, probe + count,
                    build + count);
      passed += kMostPairs - std::exchange(count, kMostPairs);
      break;
    }
    copy_partners(rows[position], partners + first, left, probe + count, build + count);
    count += left;
  }
  position_ = position;
  partners_passed_ = passed;
  return count;
}

size_t PairCursor::add_from_sieve(RowPairs& pairs) {
  size_t count = 0;
  for (; !done(); skip_current_row()) {
    const std::span room(pairs.build.data() + count, kMostPairs - count);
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
