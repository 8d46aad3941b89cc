#include "amp/operators/aggregate/aggregator.hpp"

#include "expr/analysis.hpp"
#include "expr/shared_parts.hpp"

namespace ampsim::amp {
namespace {

using plans::AggregateFunction;

AccumulatorPointer make_accumulator(const plans::AggregateCall& call) {
  switch (call.function) {
    case AggregateFunction::Sum: return make_sum(call.argument.type);
    case AggregateFunction::Min: return make_least(call.argument.type);
    case AggregateFunction::Max: return make_greatest(call.argument.type);
    default: return nullptr;
  }
}

Flags zero_flags(const Vector& counts) {
  Flags zeros(counts.size());
  counts.visit_narrow([&](const auto* count) {
    std::transform(count, count + zeros.size(), zeros.begin(), std::logical_not<>());
  });
  return counts.range().min > 0 ? Flags() : zeros;
}

}  // namespace

Aggregator::Aggregator(std::span<const plans::AggregateCall> calls, StageContext& context) {
  std::vector<expr::Expression> expressions;
  for (const plans::AggregateCall& call : calls) {
    Output& output = outputs_.emplace_back(Output{call.function});
    AccumulatorPointer accumulator = make_accumulator(call);
    counts_rows_ |= !accumulator;
    if (call.function == AggregateFunction::CountRows) continue;

    const auto same = std::find_if(expressions.begin(), expressions.end(), [&](const auto& known) {
      return known == call.argument && !expr::is_volatile(call.argument);
    });
    output.argument = same - expressions.begin();
    if (same == expressions.end()) {
      expressions.push_back(call.argument);
      arguments_.emplace_back();
    }
    std::vector<AccumulatorPointer>& accumulators = arguments_[output.argument].accumulators;
    output.accumulator = accumulators.size();
    if (accumulator) accumulators.push_back(std::move(accumulator));
  }
  const std::vector<expr::Expression> shared = expr::take_out_shared_parts(expressions);
  if (!shared.empty()) shared_ = make_projection(shared, context);
  projection_ = make_projection(expressions, context);
}

void Aggregator::add(const Batch& batch, const Grouping& grouping) {
  const Batch values = projection_.evaluate(shared_ ? shared_->evaluate(batch) : batch);
  for (size_t index = 0; index < arguments_.size(); ++index) {
    add_values(arguments_[index], values.column(index), grouping);
  }
  if (counts_rows_) count_group_rows(grouping, row_counts_);
  group_count_ = grouping.group_count;
}

void Aggregator::add_values(Argument& argument, Vector values, Grouping grouping) {
  if (values.may_have_nulls() && count_flags(values.nulls().data(), values.size()) > 0) {
    if (!argument.counts) {
      argument.counts.emplace().append(row_counts_.data(), row_counts_.size());
      argument.counts->resize(group_count_, 1);
    }
    const Selection present = rows_without_flag(values.nulls().data(), values.size());
    if (!argument.accumulators.empty()) values = values.with_nulls({}).select(present);
    if (grouping.group_count > 1) {
      grouping.group_of_row = gather(grouping.group_of_row.data(), present);
    }
    grouping.rows = present.size();
  }
  if (argument.counts) count_group_rows(grouping, *argument.counts);
  for (const AccumulatorPointer& accumulator : argument.accumulators) {
    accumulator->add(values, grouping);
  }
}

Batch Aggregator::finish(size_t group_count) {
  // The group of an aggregate without keys exists even if no row came.
  if (group_count_ == 0) {
    for (size_t index = 0; index < arguments_.size(); ++index) {
      const Vector null = Vector::repeat({}, projection_.types()[index].representation(), 1);
      add_values(arguments_[index], null, {.rows = 1, .group_count = 1});
    }
    row_counts_.resize(1, 0);
  }
  const Vector row_counts = Vector(row_counts_.finish()).narrowed();
  std::vector<Vector> counts;
  for (Argument& argument : arguments_) {
    counts.push_back(argument.counts ? Vector(argument.counts->finish()).narrowed() : row_counts);
  }
  Batch results(group_count);
  for (const Output& output : outputs_) results.add_column(finish(output, row_counts, counts));
  return results;
}

Vector Aggregator::finish(const Output& output, const Vector& row_counts,
                          std::span<const Vector> counts) {
  if (output.function == AggregateFunction::CountRows) return row_counts;
  if (output.function == AggregateFunction::Count) return counts[output.argument];
  const Argument& argument = arguments_[output.argument];
  const Vector values = argument.accumulators[output.accumulator]->finish();
  return argument.counts ? values.with_nulls(zero_flags(counts[output.argument])) : values;
}

}  // namespace ampsim::amp
