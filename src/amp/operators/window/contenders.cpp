#include "amp/operators/window/contenders.hpp"

#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/keys/key_table.hpp"
#include "amp/operators/rows.hpp"
#include "amp/operators/sort/sort_digits.hpp"

namespace ampsim::amp {
namespace {

// With more, partitions are seldom large enough to lose many rows, and these leave the cache.
constexpr size_t kMostHeldKeys = 1 << 15;

// Numbers that are less only for a row that sorts earlier.
Buffer<int64_t> places_in_order(const Vector& values, const plans::SortKey& key) {
  Buffer<int64_t> places(values.size());
  const int64_t inversion = key.descending ? -1 : 0;
  if (values.layout() == Layout::Float) {
    std::transform(values.data<double>(), values.data<double>() + values.size(), places.begin(),
                   [=](double value) { return ordered_bits(value) ^ inversion; });
  } else if (values.layout() == Layout::Int128) {
    std::transform(values.data<Int128>(), values.data<Int128>() + values.size(), places.begin(),
                   [=](Int128 number) {
                     return static_cast<int64_t>(std::clamp<Int128>(number, INT64_MIN, INT64_MAX)) ^
                            inversion;
                   });
  } else {
    const Buffer<int64_t> numbers = values.elements<int64_t>();
    std::transform(numbers.begin(), numbers.end(), places.begin(),
                   [=](int64_t number) { return number ^ inversion; });
  }
  for (size_t row = 0; row < values.nulls().size(); ++row) {
    if (values.is_null(row)) places[row] = key.nulls_first ? INT64_MIN : INT64_MAX;
  }
  return places;
}

// Remembers each partition's best values of the first sort key.
class ContenderFilter final : public ChunkedOperator {
 public:
  ContenderFilter(const plans::Contenders& plan, OperatorPointer input, StageContext& context)
      : input_(std::move(input)),
        key_(plan.order),
        ranks_(plan.ranks),
        partition_keys_(make_projection(plan.partition, context)),
        sort_key_(make_projection({&key_.value, 1}, context)),
        partitions_(std::in_place, partition_keys_.types()) {}

 private:
  std::optional<Batch> next_chunk() override {
    std::optional<Batch> batch = input_->next();
    if (!batch || !partitions_) return batch;
    const Vector values = sort_key_.evaluate(*batch).column(0);
    const Selection partitions = partition_keys_.types().empty()
                                     ? Selection(batch->rows(), 0)
                                     : partitions_->insert(partition_keys_.evaluate(*batch));
    best_.resize(std::max<size_t>(partitions_->size(), 1) * ranks_, INT64_MAX);
    return keep_rows(*batch, admit(places_in_order(values, key_), partitions));
  }

  Selection admit(const Buffer<int64_t>& places, const Selection& partitions) {
    Selection rows(places.size());
    size_t count = 0;
    uint32_t row = 0;
    for (; row < places.size() && partitions[row] * ranks_ < kMostHeldKeys; ++row) {
      int64_t* const best = &best_[partitions[row] * ranks_];
      size_t rank = ranks_ - 1;
      if (places[row] > best[rank]) continue;
      for (; rank > 0 && places[row] < best[rank - 1]; --rank) best[rank] = best[rank - 1];
      best[rank] = places[row];
      rows[count++] = row;
    }
    // It gives up at this very row, so that what passes does not depend on where batches end.
    if (row < places.size()) partitions_.reset();
    while (row < places.size()) rows[count++] = row++;
    rows.shrink(count);
    return rows;
  }

  OperatorPointer input_;
  const plans::SortKey& key_;
  size_t ranks_;
  Projection partition_keys_;
  Projection sort_key_;
  std::optional<KeyTable> partitions_;  // Absent once there are too many.
  GrowingBuffer<int64_t> best_;         // `ranks_` for each partition, ascending.
};

}  // namespace

OperatorPointer open_contenders(const plans::Contenders& contenders, OperatorPointer input,
                                StageContext& context) {
  return std::make_unique<ContenderFilter>(contenders, std::move(input), context);
}

}  // namespace ampsim::amp
