#include "amp/operators/spilling/allowance.hpp"
#include "amp/operators/spilling/part_results.hpp"
#include "amp/operators/spilling/partitioner.hpp"
#include "amp/operators/spilling/spilling.hpp"
#include "amp/operators/spilling/streams.hpp"
#include "amp/operators/window/window.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

// A row's partition and its place in the order; then each call's results and running figures.
constexpr size_t kWindowBytesPerRow = 48;
constexpr size_t kWindowBytesPerCall = 24;

bool has_volatile_part(const plans::Window& window) {
  bool found = std::any_of(window.partition.begin(), window.partition.end(), expr::is_volatile);
  for (const plans::SortKey& key : window.order) found |= expr::is_volatile(key.value);
  for (const plans::WindowCall& call : window.calls) {
    found |= expr::is_volatile(call.aggregate.argument);
  }
  return found;
}

bool numbers_rows_as_they_come(const plans::Window& window) {
  return window.calls.size() == 1 && window.calls[0].function == plans::WindowFunction::RowNumber &&
         std::ranges::all_of(window.partition, &expr::Expression::is_constant) &&
         std::ranges::all_of(window.order, &expr::Expression::is_constant, &plans::SortKey::value);
}

// A whole partition's FLOAT sum, and which of its equal texts is least, depend on the rows' order.
bool depends_on_arrival(const plans::WindowCall& call) {
  return covers_partition(call) && call.result_type().representation() != Representation::Integer;
}

class SpillingWindow final : public DeferredOperator {
 public:
  SpillingWindow(const plans::Window& window, StageInput input, const StageContext& context)
      : window_(window),
        input_(std::move(input)),
        context_(context),
        sorts_(!std::all_of(window.calls.begin(), window.calls.end(), covers_partition)) {}

 private:
  OperatorPointer start() override {
    const size_t bytes_per_row = kWindowBytesPerRow + kWindowBytesPerCall * window_.calls.size();
    Intake intake = take_in(*input_.rows, bytes_per_row, context_);
    const bool fits = intake.is_all;
    input_ = put_back(std::move(intake), std::move(input_));
    if (fits) return open_window(window_, std::move(input_), context_);
    order_.keys = window_.order;
    if (window_.partition.empty()) return open_one_partition(window_, std::move(input_), context_);
    return compute_by_parts();
  }

  // With the rows sorted beforehand, the window reads its paged arrays from front to back.
  OperatorPointer open_one_partition(const plans::Window& window, StageInput input,
                                     StageContext& context) {
    if (sorts_ && std::none_of(window.calls.begin(), window.calls.end(), depends_on_arrival)) {
      input.rows = open_spilling_sort(order_, {std::move(input.rows), input.types}, context);
    }
    return open_window(window, set_aside(std::move(input), context.workspace()), context);
  }

  OperatorPointer compute_by_parts() {
    const auto row_number = static_cast<uint32_t>(input_.types.size());
    input_ = with_row_numbers(std::move(input_));
    numbered_ = window_;
    // Sorted partitions come in the order of their first rows.
    if (sorts_) {
      numbered_.calls.push_back({.aggregate = {plans::AggregateFunction::Min,
                                               expr::make_column(row_number, kBigInt, {})}});
    }
    std::vector<Type> key_types;
    for (const expr::Expression& key : window_.partition) key_types.push_back(key.type);
    Partitioner dealer(window_.partition, std::move(key_types), context_);

    StageContext part_context = context_.for_part();
    PartResults results(context_);
    for (const SpilledPart& part : dealer.finish(std::move(input_.rows))) {
      if (part.rows == 0) continue;
      StageInput rows = part.open(input_.types);
      results.add(part.has_one_key ? open_one_partition(numbered_, std::move(rows), part_context)
                                   : open_spilling_window(numbered_, std::move(rows), part_context),
                  part.rows);
    }
    const std::vector<Type> types = plans::output_types(plans::Stage{numbered_}, input_.types);
    if (!sorts_) return results.merge(types, {row_number});
    const auto first_row_number = static_cast<uint32_t>(types.size() - 1);
    return without_columns(results.merge(types, {first_row_number}), {row_number});
  }

  const plans::Window& window_;
  StageInput input_;
  StageContext context_;
  bool sorts_;
  plans::Sort order_;
  plans::Window numbered_;  // The same window, of rows that end with their numbers.
};

}  // namespace

OperatorPointer open_spilling_window(const plans::Window& window, StageInput input,
                                     StageContext& context) {
  if (numbers_rows_as_they_come(window)) return with_row_numbers(std::move(input), 1).rows;
  if (has_volatile_part(window)) {
    return open_window(window, set_aside(std::move(input), context.workspace()), context);
  }
  return std::make_unique<SpillingWindow>(window, std::move(input), context);
}

}  // namespace ampsim::amp
