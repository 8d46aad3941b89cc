#include "amp/operators/window/frames.hpp"

#include <functional>

#include "amp/operators/aggregate/accumulator.hpp"
#include "amp/operators/rows.hpp"
#include "core/text.hpp"

namespace ampsim::amp {
namespace {

using plans::AggregateFunction;
using plans::WindowFunction;

// The rows that one call sees from each row.
class Frames {
 public:
  Frames(const plans::WindowCall& call, const Selection& partition_bounds)
      : bounds_(partition_bounds),
        rows_(partition_bounds[partition_bounds.size() - 1]),
        start_(std::clamp(call.frame_start.value_or(-rows_), -rows_, rows_)),
        end_(std::clamp(call.frame_end.value_or(rows_), -rows_, rows_) + 1) {}

  size_t rows() const { return rows_; }
  size_t longest() const { return std::clamp<int64_t>(end_ - start_, 0, rows_); }
  bool holds_own_row() const { return start_ <= 0 && end_ > 0; }

  // Calls action(row, first, end) for each row. Neither edge ever moves back.
  template <class Action>
  void for_each(Action&& action) const {
    const int64_t start = start_;
    const int64_t end = std::max(start_, end_);
    for (size_t partition = 0; partition + 1 < bounds_.size(); ++partition) {
      const int64_t low = bounds_[partition];
      const int64_t high = bounds_[partition + 1];
      for (int64_t row = low; row < high; ++row) {
        action(row, std::clamp(row + start, low, high), std::clamp(row + end, low, high));
      }
    }
  }

  // Combines each frame's values without ever taking one out again, which would lose a float's
  // digits and cannot be done for a minimum. A frame is split at `middle`: the rows before it have
  // been folded from the right, and the rest are folded from the left as they enter.
  template <class State, class Combine>
  Buffer<State> fold(const Buffer<State>& values, State empty, Combine combine) const {
    Buffer<State> results(rows());
    Buffer<State> up_to_middle(rows());
    State from_middle = empty;
    int64_t middle = 0;
    int64_t entered = 0;
    const uint32_t* next_partition = bounds_.data();
    for_each([&](int64_t row, int64_t first, int64_t end) {
      // A FLOAT sum must not depend on the partition before, which a spill may have put elsewhere.
      if (row == *next_partition) {
        ++next_partition;
        from_middle = empty;
        middle = entered = row;
      }
      if (first > middle) {
        State folded = from_middle = empty;
        middle = entered = end;
        for (int64_t index = end - 1; index >= first; --index) {
          up_to_middle[index] = folded = combine(values[index], folded);
        }
      }
      for (; entered < end; ++entered) from_middle = combine(from_middle, values[entered]);
      results[row] = first < middle ? combine(up_to_middle[first], from_middle) : from_middle;
    });
    return results;
  }

 private:
  Selection bounds_;
  int64_t rows_;
  int64_t start_;
  int64_t end_;  // One past the frame's last row.
};

// Leaves out the rows flagged in `nulls`, which may be empty.
Buffer<int64_t> count_values(const Frames& frames, const Flags& nulls) {
  Selection nulls_before(frames.rows() + 1, 0);
  for (size_t row = 0; row < nulls.size(); ++row) {
    nulls_before[row + 1] = nulls_before[row] + nulls[row];
  }
  Buffer<int64_t> counts(frames.rows());
  frames.for_each([&](int64_t row, int64_t first, int64_t end) {
    counts[row] = end - first - (nulls_before[end] - nulls_before[first]);
  });
  return counts;
}

template <class Sum, class Add>
Vector sum_as(const Frames& frames, const Vector& argument, Add add) {
  Buffer<Sum> values = argument.elements<Sum>();
  if (argument.may_have_nulls()) {
    const Buffer<Sum> given = std::exchange(values, Buffer<Sum>(values.size()));
    for (size_t row = 0; row < values.size(); ++row) {
      values[row] = argument.is_null(row) ? 0 : given[row];
    }
  }
  return checked_sums(Vector(frames.fold(values, Sum{0}, add)));
}

Vector sum_values(const Frames& frames, const Vector& given) {
  const Vector argument = given.with_tight_range();
  Vector sums;
  if (argument.layout() == Layout::Float) {
    sums = sum_as<double>(frames, argument, std::plus<>());
  } else if (sum_bound(argument, frames.longest()) <= INT64_MAX) {
    sums = sum_as<int64_t>(frames, argument, std::plus<>());
  } else {
    sums = sum_as<Int128>(frames, argument, checked_add);
  }
  if (!argument.may_have_nulls() && frames.holds_own_row()) return sums;
  const Buffer<int64_t> counts = count_values(frames, argument.nulls());
  Flags empty(counts.size());
  std::transform(counts.begin(), counts.end(), empty.begin(), std::logical_not<>());
  return sums.with_nulls(empty);
}

// Of each frame's values that are not NULL, the first that no later one `beats`.
template <class Beats>
Vector pick_values(const Frames& frames, const Vector& argument, Beats beats) {
  Selection rows = consecutive_rows(0, frames.rows());
  for (size_t row = 0; row < argument.nulls().size(); ++row) {
    if (argument.is_null(row)) rows[row] = kNoRow;
  }
  const auto pick = [&](uint32_t earlier, uint32_t later) {
    return earlier == kNoRow || (later != kNoRow && beats(later, earlier)) ? later : earlier;
  };
  return select_or_null(argument, frames.fold(rows, kNoRow, pick));
}

Vector extreme_values(const Frames& frames, const Vector& argument,
                      const plans::AggregateCall& call) {
  const bool greatest = call.function == AggregateFunction::Max;
  const auto pick_by = [&](auto less) {
    return pick_values(frames, argument, [&](uint32_t challenger, uint32_t best) {
      return greatest ? less(best, challenger) : less(challenger, best);
    });
  };
  if (!argument.is_text()) {
    return argument.visit([&](const auto* values) {
      return pick_by(
          [values](uint32_t left, uint32_t right) { return values[left] < values[right]; });
    });
  }
  const TextReader text(argument);
  const Collation collation = call.argument.type.collation();
  return pick_by([&](uint32_t left, uint32_t right) {
    return compare_text(text[left], text[right], collation) < 0;
  });
}

Vector edge_values(const Frames& frames, const Vector& argument, const plans::WindowCall& call) {
  const bool last = call.function == WindowFunction::LastValue;
  if (call.ignore_nulls) {
    return pick_values(frames, argument, [last](uint32_t, uint32_t) { return last; });
  }
  Selection rows(frames.rows());
  frames.for_each([&](int64_t row, int64_t first, int64_t end) {
    rows[row] = first == end ? kNoRow : static_cast<uint32_t>(last ? end - 1 : first);
  });
  return select_or_null(argument, rows);
}

}  // namespace

Vector evaluate_frames(const plans::WindowCall& call, const Vector& argument,
                       const Selection& partition_bounds) {
  const Frames frames(call, partition_bounds);
  if (call.function != WindowFunction::Aggregate) return edge_values(frames, argument, call);
  switch (call.aggregate.function) {
    case AggregateFunction::CountRows:
    case AggregateFunction::Count: return Vector(count_values(frames, argument.nulls())).narrowed();
    case AggregateFunction::Sum: return sum_values(frames, argument);
    case AggregateFunction::Min:
    case AggregateFunction::Max: break;
  }
  return extreme_values(frames, argument, call.aggregate);
}

}  // namespace ampsim::amp
