#include "amp/generated_rows.hpp"

#include "core/cancellation.hpp"
#include "core/kernel.hpp"

namespace ampsim::amp {
namespace {

template <class Element>
AMPSIM_KERNEL void count_from(Element first, Element* numbers, uint32_t count) {
  for (uint32_t row = 0; row < count; ++row) numbers[row] = static_cast<Element>(first + row);
}

class SeriesReader : public Operator {
 public:
  SeriesReader(Int128 first, Int128 end) : next_(first), end_(end) {}

  std::optional<Batch> next() override {
    check_cancelled();
    if (next_ >= end_) return std::nullopt;
    const auto count = static_cast<uint32_t>(std::min<Int128>(end_ - next_, kBatchRows));
    const Range range{static_cast<int64_t>(next_), static_cast<int64_t>(next_ + count - 1)};
    next_ += count;
    return with_narrow_element(range.narrowest_layout(), [&](auto* tag) {
      using Element = ElementOf<decltype(tag)>;
      Buffer<Element> numbers(count);
      count_from(static_cast<Element>(range.min), numbers.data(), count);
      return Batch(count, {Vector(numbers, range)});
    });
  }

 private:
  // Wide, because a series may end at the greatest BIGINT.
  Int128 next_;
  Int128 end_;
};

class ValuesReader : public Operator {
 public:
  explicit ValuesReader(const plans::ValuesScan& values)
      : types_(values.types), unread_(values.rows) {}

  std::optional<Batch> next() override {
    if (unread_.empty()) return std::nullopt;
    const auto rows = unread_.first(std::min(unread_.size(), kBatchRows));
    unread_ = unread_.subspan(rows.size());
    return Batch::of_values(types_, rows);
  }

 private:
  std::span<const Type> types_;
  std::span<const std::vector<Value>> unread_;
};

}  // namespace

OperatorPointer open_series(const plans::SeriesScan& series, uint32_t amp_count,
                            plans::AmpMeters& meters) {
  const Int128 length = std::max<Int128>(Int128{series.last} - series.first + 1, 0);
  const Int128 first = series.first + length * meters.amp / amp_count;
  const Int128 end = series.first + length * (meters.amp + 1) / amp_count;
  meters.rows_read += static_cast<uint64_t>(end - first);
  return std::make_unique<SeriesReader>(first, end);
}

OperatorPointer open_values(const plans::ValuesScan& values, plans::AmpMeters& meters) {
  meters.rows_read += values.rows.size();
  return std::make_unique<ValuesReader>(values);
}

}  // namespace ampsim::amp
