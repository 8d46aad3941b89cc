#include "amp/operators/spilling/group_overflow.hpp"

#include "amp/operators/aggregate/aggregate.hpp"
#include "amp/operators/spilling/part_results.hpp"
#include "amp/operators/spilling/partitioner.hpp"
#include "amp/spool/spool_writer.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

// An index at the moment when it grows, with its old slots and its new ones.
constexpr size_t kIndexBytesPerGroup = 96;
constexpr size_t kBytesPerNumberCall = 24;
constexpr size_t kBytesPerTextCall = 128;

bool has_volatile_part(const plans::Aggregate& aggregate) {
  bool found = std::any_of(aggregate.keys.begin(), aggregate.keys.end(), expr::is_volatile);
  for (const plans::AggregateCall& call : aggregate.aggregates) {
    found |= expr::is_volatile(call.argument);
  }
  return found;
}

}  // namespace

GroupOverflow::GroupOverflow(const plans::Aggregate& aggregate, const StageContext& context)
    : aggregate_(aggregate), context_(context), allowance_(context) {}

GroupOverflow::~GroupOverflow() = default;

bool GroupOverflow::ask_for_room(size_t groups, const Batch& keys) {
  next_question_ = groups + groups / 16 + 1;
  size_t bytes_per_group = kIndexBytesPerGroup + 2 * estimated_bytes(keys) / keys.rows();
  for (const plans::AggregateCall& call : aggregate_.aggregates) {
    const bool is_text = call.result_type().representation() == Representation::Text;
    bytes_per_group += is_text ? kBytesPerTextCall : kBytesPerNumberCall;
  }
  return allowance_.covers(groups * bytes_per_group) || has_volatile_part(aggregate_);
}

void GroupOverflow::add(const Batch& rows) {
  if (!dealer_) plan_parts();
  Batch spilled = spilled_columns_.evaluate(rows);
  spilled.add_column(row_numbers(std::exchange(rows_, rows_ + rows.rows()), rows.rows()));
  dealer_->add(spilled);
}

void GroupOverflow::plan_parts() {
  std::vector<expr::Expression> spilled;
  const auto as_column = [&](const expr::Expression& value) {
    const size_t position = std::find(spilled.begin(), spilled.end(), value) - spilled.begin();
    if (position == spilled.size()) spilled.push_back(value);
    return expr::make_column(position, value.type, {});
  };
  std::vector<Type> key_types;
  on_spilled_columns_ = aggregate_;
  on_spilled_columns_.first_phase_rows = 0;
  for (expr::Expression& key : on_spilled_columns_.keys) {
    key = as_column(key);
    key_types.push_back(key.type);
  }
  for (plans::AggregateCall& call : on_spilled_columns_.aggregates) {
    if (call.function != plans::AggregateFunction::CountRows) {
      call.argument = as_column(call.argument);
    }
  }
  on_spilled_columns_.aggregates.push_back(
      {plans::AggregateFunction::Min, expr::make_column(spilled.size(), kBigInt, {})});
  spilled_columns_ = make_projection(spilled, context_);
  dealer_ = std::make_unique<Partitioner>(on_spilled_columns_.keys, std::move(key_types), context_);
}

OperatorPointer GroupOverflow::start() {
  if (!dealer_) return nullptr;
  StageContext part_context = context_.for_part();
  PartResults results(context_);
  for (const SpilledPart& part : dealer_->finish()) {
    if (part.rows == 0) continue;
    results.add(open_aggregate(on_spilled_columns_, read_shares({part.share}), part_context),
                part.rows);
  }
  const std::vector<Type> types = plans::output_types(plans::Stage{on_spilled_columns_}, {});
  return results.merge(types, {static_cast<uint32_t>(types.size() - 1)});
}

}  // namespace ampsim::amp
