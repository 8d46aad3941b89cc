#include "amp/operators/join/pair_sieve.hpp"

#include <bit>

#include "amp/operators/rows.hpp"
#include "amp/operators/sort/sort_digits.hpp"
#include "core/cancellation.hpp"
#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

constexpr int kBlockBits = 5;
constexpr size_t kBlockRows = size_t{1} << kBlockBits;
constexpr int kCodeBits = 30;
// Codes that let no pair pass, and the probe row's code that lets any.
constexpr int32_t kBuildNever = 1 << kCodeBits;
constexpr int32_t kProbeNever = -1;
constexpr int32_t kProbeAlways = kBuildNever - 1;

// Integers that order as the values do. Nothing if some row fails: the residual condition may
// never have come to that row.
std::optional<Vector> ordered_values(expr::Evaluator& evaluator, const Batch& rows) {
  try {
    const Vector values = evaluator.evaluate(rows);
    return values.layout() == Layout::Float ? ordered_floats(values) : values;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Without the least and the greatest value, which often stand for "no limit" and would leave the
// others few codes.
Range inner_range(const Vector& tight) {
  const Range all = tight.range();
  Range inner{all.max, all.min};
  for (const int64_t value : tight.elements<int64_t>()) {
    if (value != all.min && value != all.max) inner = inner.joined({value, value});
  }
  return inner.min <= inner.max ? inner : all;
}

// Counts from the end of `range` at which the bound is easiest to meet.
void encode(const Vector& values, const plans::JoinBound& bound, Range range, bool is_probe,
            int32_t* codes) {
  const Int128 span = Int128{range.max} - range.min;
  const int shift =
      std::max<int>(std::bit_width(static_cast<uint64_t>(span)), kCodeBits) - kCodeBits;
  const int gap = is_probe && bound.is_strict ? 1 : 0;
  const Buffer<Int128> numbers = values.elements<Int128>();
  for (size_t row = 0; row < numbers.size(); ++row) {
    const Int128 number = numbers[row];
    const Int128 distance = (bound.build_is_less ? number - range.min : range.max - number) - gap;
    const auto within = static_cast<uint64_t>(std::clamp<Int128>(distance, 0, span));
    codes[row] = static_cast<int32_t>(within >> shift);
    if (values.is_null(row)) codes[row] = is_probe ? kProbeNever : kBuildNever;
  }
}

// Zeros, filled up to whole blocks.
Buffer<int32_t> blank_codes(size_t count) {
  Buffer<int32_t> codes((count + kBlockRows - 1) / kBlockRows * kBlockRows, kBuildNever);
  std::fill_n(codes.data(), count, 0);
  return codes;
}

Buffer<int32_t> block_minima(const Buffer<int32_t>& codes) {
  const size_t blocks = codes.size() / kBlockRows;
  Buffer<int32_t> minima = blank_codes(blocks);
  for (size_t block = 0; block < blocks; ++block) {
    const int32_t* first = &codes[block * kBlockRows];
    minima[block] = *std::min_element(first, first + kBlockRows);
  }
  return minima;
}

// Moves `block` on to the first in which a row passes, and gives a bit for each that does.
AMPSIM_KERNEL uint32_t find_passing_block(const int32_t* first, const int32_t* second,
                                          std::array<int32_t, 2> limits, size_t& block,
                                          size_t end_block) {
  for (size_t start = block * kBlockRows; start < end_block * kBlockRows; start += kBlockRows) {
    const auto margin = [&](size_t lane) {
      return (limits[0] - first[start + lane]) | (limits[1] - second[start + lane]);
    };
    int32_t signs = -1;
    for (size_t lane = 0; lane < kBlockRows; ++lane) signs &= margin(lane);
    if (signs < 0) continue;
    uint32_t passing = 0;
    for (uint32_t lane = 0; lane < kBlockRows; ++lane)
      passing |= uint32_t{margin(lane) >= 0} << lane;
    block = start / kBlockRows;
    return passing;
  }
  return 0;
}

}  // namespace

struct PairSieve::Search {
  std::array<int32_t, kMostBounds> limits;
  uint32_t position;
  std::span<uint32_t> partners;
  size_t found = 0;
};

PairSieve::PairSieve(const plans::Join& join, const Batch& build, StageContext& context) {
  levels_.push_back({blank_codes(build.rows()), blank_codes(build.rows())});
  for (const plans::JoinBound& bound : join.bounds) {
    if (bounds_.size() == kMostBounds) break;
    const auto values = ordered_values(*expr::compile(bound.build, context.next_seed()), build);
    if (!values) continue;
    const Vector tight = values->with_tight_range();
    if (tight.layout() == Layout::Int128) continue;
    const Range range = inner_range(tight);
    encode(tight, bound, range, false, levels_[0][bounds_.size()].data());
    bounds_.push_back({&bound, expr::compile(bound.probe, context.next_seed()), range});
  }
  while (join.method == plans::JoinMethod::Range && levels_.back()[0].size() > kBlockRows) {
    levels_.push_back({block_minima(levels_.back()[0]), block_minima(levels_.back()[1])});
  }
}

void PairSieve::set_probe(const Batch& probe) {
  for (Buffer<int32_t>& codes : probe_codes_) codes = Buffer<int32_t>(probe.rows(), kProbeAlways);
  for (size_t index = 0; index < bounds_.size(); ++index) {
    const Bound& bound = bounds_[index];
    if (const std::optional<Vector> values = ordered_values(*bound.probe, probe)) {
      encode(*values, *bound.plan, bound.range, true, probe_codes_[index].data());
    }
  }
}

size_t PairSieve::sift(uint32_t probe_row, uint32_t& position, std::span<uint32_t> partners) const {
  check_cancelled();
  Search search{{probe_codes_[0][probe_row], probe_codes_[1][probe_row]}, position, partners};
  const bool is_finished =
      visit(levels_.size() - 1, 0, levels_.back()[0].size() / kBlockRows, search);
  position = is_finished ? kNoRow : search.position;
  return search.found;
}

// Returns false once a row does not fit.
bool PairSieve::visit(size_t level, size_t first_block, size_t end_block, Search& search) const {
  const auto& [first, second] = levels_[level];
  const size_t first_entry = size_t{search.position} >> (kBlockBits * level);
  for (size_t block = std::max(first_block, first_entry / kBlockRows); block < end_block; ++block) {
    uint32_t passing =
        find_passing_block(first.data(), second.data(), search.limits, block, end_block);
    if (passing == 0) break;
    if (block == first_entry / kBlockRows) passing &= UINT32_MAX << (first_entry % kBlockRows);
    for (; passing != 0; passing &= passing - 1) {
      const size_t entry = block * kBlockRows + std::countr_zero(passing);
      if (level > 0) {
        if (!visit(level - 1, entry, entry + 1, search)) return false;
      } else if (search.found < search.partners.size()) {
        search.partners[search.found++] = static_cast<uint32_t>(entry);
      } else {
        search.position = static_cast<uint32_t>(entry);
        return false;
      }
    }
  }
  return true;
}

}  // namespace ampsim::amp
