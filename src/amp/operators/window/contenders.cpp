#include "amp/operators/window/contenders.hpp"

#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/keys/key_table.hpp"
#include "amp/operators/rows.hpp"
#include "amp/operators/sort/sort_digits.hpp"
#include "expr/analysis.hpp"

namespace ampsim::amp {
namespace {

using expr::Expression;

constexpr int64_t kMostRanks = 100;
// With more, partitions are seldom large enough to lose many rows, and these leave the cache.
constexpr size_t kMostHeldKeys = 1 << 15;

// The last rank that a condition such as `rank <= 3` lets through.
std::optional<Int128> last_rank(const Expression& condition, size_t input_width) {
  if (!condition.is_call("=") && !condition.is_call("<=") && !condition.is_call("<")) return {};
  const Expression& tested = condition.arguments[0];
  const Expression& bound = condition.arguments[1];
  const Expression& rank = tested.is_call("cast") ? tested.arguments[0] : tested;
  if (!rank.is_column() || rank.column < input_width || !tested.type.is_integer() ||
      !bound.type.is_integer() || !bound.is_constant() || bound.value.is_null()) {
    return {};
  }
  return bound.value.integer() - (condition.is_call("<") ? 1 : 0);
}

// Such a call of one row counts only rows before it, and every one of them.
bool counts_earlier_rows(const plans::WindowCall& call) {
  return call.function == plans::WindowFunction::RowNumber ||
         call.function == plans::WindowFunction::Rank;
}

// Numbers that are less only for a row that sorts earlier.
Buffer<int64_t> places_in_order(const Vector& values, const plans::SortKey& key) {
  Buffer<int64_t> places(values.size());
  const int64_t inversion = key.descending ? -1 : 0;
  if (values.layout() == Layout::Float) {
    std::transform(values.data<double>(), values.data<double>() + values.size(), places.begin(),
                   [=](double value) { return ordered_bits(value) ^ inversion; });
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
  ContenderFilter(const plans::Window& window, size_t ranks, OperatorPointer input,
                  StageContext& context)
      : input_(std::move(input)),
        key_(window.order.front()),
        ranks_(ranks),
        partition_keys_(make_projection(window.partition, context)),
        sort_key_(make_projection({&key_.value, 1}, context)),
        partitions_(std::in_place, partition_keys_.types()) {}

 private:
  std::optional<Batch> next_chunk() override {
    std::optional<Batch> batch = input_->next();
    if (!batch || !partitions_) return batch;
    const Vector values = sort_key_.evaluate(*batch).column(0);
    if (values.layout() == Layout::Int128) return batch;
    const Selection partitions = partition_keys_.types().empty()
                                     ? Selection(batch->rows(), 0)
                                     : partitions_->insert(partition_keys_.evaluate(*batch));
    best_.resize(std::max<size_t>(partitions_->size(), 1) * ranks_, INT64_MAX);
    const Selection rows = admit(places_in_order(values, key_), partitions);
    if (best_.size() > kMostHeldKeys) partitions_.reset();
    return keep_rows(*batch, rows);
  }

  Selection admit(const Buffer<int64_t>& places, const Selection& partitions) {
    Selection rows(places.size());
    size_t count = 0;
    for (uint32_t row = 0; row < places.size(); ++row) {
      int64_t* const best = &best_[partitions[row] * ranks_];
      size_t rank = ranks_ - 1;
      if (places[row] > best[rank]) continue;
      for (; rank > 0 && places[row] < best[rank - 1]; --rank) best[rank] = best[rank - 1];
      best[rank] = places[row];
      rows[count++] = row;
    }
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

void keep_contenders(const plans::Window& window, const plans::Filter& filter, StageInput& input,
                     StageContext& context) {
  if (window.order.empty() || !std::ranges::all_of(window.calls, counts_earlier_rows)) return;
  const Expression& key = window.order.front().value;
  if (key.type.representation() == Representation::Text || expr::is_volatile(key) ||
      std::ranges::any_of(window.partition, expr::is_volatile)) {
    return;
  }
  for (const Expression& condition : expr::conjuncts(filter.condition)) {
    const std::optional<Int128> ranks = last_rank(condition, input.types.size());
    if (!ranks || *ranks < 1 || *ranks > kMostRanks) continue;
    input.rows = std::make_unique<ContenderFilter>(window, static_cast<size_t>(*ranks),
                                                   std::move(input.rows), context);
    return;
  }
}

}  // namespace ampsim::amp
