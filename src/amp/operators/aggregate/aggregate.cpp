#include "amp/operators/aggregate/aggregate.hpp"

#include "amp/operators/aggregate/aggregator.hpp"
#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/keys/key_table.hpp"

namespace ampsim::amp {
namespace {

class AggregateOperator final : public BlockingOperator {
 public:
  AggregateOperator(const plans::Aggregate& aggregate, OperatorPointer input, StageContext& context)
      : input_(std::move(input)),
        keys_(make_projection(aggregate.keys, context)),
        aggregator_(aggregate.aggregates, context) {}

 private:
  Batch compute() override {
    Batch groups = keys_.types().empty() ? read_one_group() : read_groups();
    input_.reset();
    if (groups.rows() > 0) groups.add_columns(aggregator_.finish(groups.rows()));
    return groups;
  }

  Batch read_one_group() {
    while (const std::optional<Batch> batch = input_->next()) {
      aggregator_.add(*batch, {.rows = batch->rows(), .group_count = 1});
    }
    return Batch(1);
  }

  Batch read_groups() {
    KeyTable table(keys_.types());
    while (const std::optional<Batch> batch = input_->next()) {
      const Selection groups = table.insert(keys_.evaluate(*batch));
      aggregator_.add(*batch, {batch->rows(), table.size(), groups});
    }
    return table.take_keys();
  }

  OperatorPointer input_;
  Projection keys_;
  Aggregator aggregator_;
};

}  // namespace

OperatorPointer open_aggregate(const plans::Aggregate& aggregate, OperatorPointer input,
                               StageContext& context) {
  return std::make_unique<AggregateOperator>(aggregate, std::move(input), context);
}

}  // namespace ampsim::amp
