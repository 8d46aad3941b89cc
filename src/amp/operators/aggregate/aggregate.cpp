#include "amp/operators/aggregate/aggregate.hpp"

#include "amp/operators/aggregate/aggregator.hpp"
#include "amp/operators/aggregate/first_phase.hpp"
#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/keys/key_table.hpp"
#include "amp/operators/rows.hpp"
#include "amp/operators/spilling/group_overflow.hpp"

namespace ampsim::amp {
namespace {

class AggregateOperator final : public BlockingOperator {
 public:
  AggregateOperator(const plans::Aggregate& aggregate, OperatorPointer input,
                    GroupOverflow& overflow, StageContext& context)
      : input_(std::move(input)),
        overflow_(overflow),
        keys_(make_projection(aggregate.keys, context)),
        aggregator_(aggregate.aggregates, context),
        context_(context) {}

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
    KeyTable table(keys_.types(), context_.guessed_keys());
    while (const std::optional<Batch> batch = input_->next()) {
      const Batch keys = keys_.evaluate(*batch);
      const Selection groups = table.insert(keys);
      aggregator_.add(*batch, {batch->rows(), table.size(), groups});
      if (!overflow_.has_room(table.size(), keys)) read_rest_into_full(table);
    }
    context_.note_keys(table.size());
    return table.take_keys();
  }

  // Each group still meets all its rows in their order, either here or in the overflow.
  void read_rest_into_full(KeyTable& table) {
    while (const std::optional<Batch> batch = input_->next()) {
      const Matches known = table.find(keys_.evaluate(*batch));
      if (!known.rows.empty()) {
        aggregator_.add(keep_rows(*batch, known.rows),
                        {known.rows.size(), table.size(), known.ids});
      }
      const Selection others = positions_of(known.for_all_rows(batch->rows()), kNoRow);
      if (!others.empty()) overflow_.add(keep_rows(*batch, others));
    }
  }

  OperatorPointer input_;
  GroupOverflow& overflow_;
  Projection keys_;
  Aggregator aggregator_;
  StageContext context_;
};

OperatorPointer open_grouping(const plans::Aggregate& aggregate, OperatorPointer input,
                              StageContext& context) {
  auto overflow = std::make_unique<GroupOverflow>(aggregate, context);
  auto groups =
      std::make_unique<AggregateOperator>(aggregate, std::move(input), *overflow, context);
  return chain(std::move(groups), std::move(overflow));
}

}  // namespace

OperatorPointer open_aggregate(const plans::Aggregate& aggregate, OperatorPointer input,
                               StageContext& context) {
  if (aggregate.first_phase_rows == 0) return open_grouping(aggregate, std::move(input), context);
  return open_first_phase(aggregate, std::move(input), context, [&](OperatorPointer rest) {
    return open_grouping(aggregate, std::move(rest), context);
  });
}

}  // namespace ampsim::amp
