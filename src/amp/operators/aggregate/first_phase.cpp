#include "amp/operators/aggregate/first_phase.hpp"

#include <deque>

#include "amp/operators/keys/word_index.hpp"
#include "core/fingerprint.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

// Each stretch of the input is judged by its first rows. Both are counted in rows and not batches,
// so that the groups given are the same on any number of ranks.
constexpr size_t kStretchRows = size_t{1} << 18;
constexpr size_t kSampledRows = size_t{1} << 14;
constexpr size_t kMostSampledRepeats = kSampledRows / 8;
// Aggregating pays if the groups fit the cache, or have this many rows each.
constexpr double kCachedGroups = 1 << 16;
constexpr double kRowsOfUsefulGroup = 4;

// What a call gives for a group of one row.
expr::Expression result_for_one_row(const plans::AggregateCall& call) {
  switch (call.function) {
    case plans::AggregateFunction::CountRows: return expr::make_integer(1);
    case plans::AggregateFunction::Count:
      return expr::make_cast(expr::make_call("is_not_null", {call.argument}), kBigInt);
    default: return call.argument;
  }
}

// An input whose next rows can be looked at before they are taken.
class Preview final : public Operator {
 public:
  explicit Preview(OperatorPointer input) : input_(std::move(input)) {}

  // Null past the end.
  const Batch* at(size_t index) {
    while (ahead_.size() <= index) {
      std::optional<Batch> batch = input_ ? input_->next() : std::nullopt;
      if (!batch) {
        input_.reset();
        return nullptr;
      }
      ahead_.push_back(*std::move(batch));
    }
    return &ahead_[index];
  }

  std::optional<Batch> take(size_t most) {
    if (at(0) == nullptr) return std::nullopt;
    Batch& front = ahead_.front();
    if (front.rows() > most) {
      return std::exchange(front, front.slice(most, front.rows() - most)).slice(0, most);
    }
    Batch whole = std::move(front);
    ahead_.pop_front();
    return whole;
  }

  std::optional<Batch> next() override { return take(SIZE_MAX); }

 private:
  OperatorPointer input_;
  std::deque<Batch> ahead_;
};

class FirstPhase final : public Operator {
 public:
  FirstPhase(const plans::Aggregate& aggregate, OperatorPointer input, StageContext& context,
             const std::function<OperatorPointer(OperatorPointer)>& aggregate_rest)
      : expected_rows_(aggregate.first_phase_rows),
        amp_count_(context.amp_count()),
        keys_(make_projection(aggregate.keys, context)) {
    for (const plans::AggregateCall& call : aggregate.aggregates) {
      results_.add(result_for_one_row(call), context);
    }
    auto preview = std::make_unique<Preview>(std::move(input));
    input_ = preview.get();
    aggregate_ = aggregate_rest(std::move(preview));
  }

  std::optional<Batch> next() override {
    const size_t place = passed_rows_ % kStretchRows;
    if (input_ != nullptr && place == 0 && !are_keys_rare()) input_ = nullptr;
    if (input_ == nullptr) return aggregate_->next();
    const std::optional<Batch> rows = input_->take(kStretchRows - place);
    if (!rows) return rows;
    passed_rows_ += rows->rows();
    Batch groups = keys_.evaluate(*rows);
    groups.add_columns(results_.evaluate(*rows));
    return groups;
  }

 private:
  bool are_keys_rare() {
    // Among n rows of d equally likely keys, about n * n / 2d keys come twice.
    const auto rows = static_cast<double>(std::max(expected_rows_, passed_rows_));
    const double most_repeated =
        kSampledRows * kSampledRows / (2 * std::max(kCachedGroups, rows / kRowsOfUsefulGroup));
    // Passed on, a hot key's rows would all meet on one AMP.
    const size_t most_of_one_key = kSampledRows / (8 * amp_count_) + 2;

    const WordIndexPointer index = make_growing_hash_index(kBatchRows);
    GrowingBuffer<uint32_t> counts;
    size_t repeated = 0;
    for (size_t batch = 0, sampled = 0; sampled < kSampledRows; ++batch) {
      const Batch* ahead = input_->at(batch);
      if (ahead == nullptr) return false;
      const Batch sample = ahead->slice(0, std::min(ahead->rows(), kSampledRows - sampled));
      const Insertion seen = index->insert(fingerprints(keys_.evaluate(sample), keys_.types()));
      counts.resize(counts.size() + seen.new_rows.size(), 0);
      for (const uint32_t key : seen.ids) {
        if (++counts[key] > most_of_one_key) return false;
        repeated += counts[key] == 2;
      }
      sampled += sample.rows();
      const bool has_few_keys = sampled - counts.size() > kMostSampledRepeats;
      if (has_few_keys || static_cast<double>(repeated) > most_repeated) return false;
    }
    return true;
  }

  uint64_t expected_rows_;
  uint32_t amp_count_;
  Projection keys_;
  Projection results_;
  OperatorPointer aggregate_;
  Preview* input_ = nullptr;  // Null once the aggregate, which owns it, has taken over.
  uint64_t passed_rows_ = 0;
};

}  // namespace

OperatorPointer open_first_phase(
    const plans::Aggregate& aggregate, OperatorPointer input, StageContext& context,
    const std::function<OperatorPointer(OperatorPointer)>& aggregate_rest) {
  return std::make_unique<FirstPhase>(aggregate, std::move(input), context, aggregate_rest);
}

}  // namespace ampsim::amp
