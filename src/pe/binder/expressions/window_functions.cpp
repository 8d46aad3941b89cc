// Ordered analytical functions, from the few that a Window node computes.
#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "pe/binder/expressions/aggregates.hpp"
#include "pe/binder/expressions/expressions.hpp"
#include "pe/binder/expressions/function_names.hpp"

namespace ampsim::pe::binder {
namespace {

using plans::AggregateFunction;
using plans::WindowFunction;
using syntax::Frame;

constexpr Frame kUpToCurrentRow{std::nullopt, 0};

Expression integer(int64_t number) {
  return expr::make_integer(number);
}

class WindowBinder {
 public:
  WindowBinder(const syntax::Expression& call, Block& block)
      : call_(call), window_(*call.window), name_(to_upper(call.text)), block_(block) {
    partition_ = window_.is_legacy ? block.group_keys() : bind_values(window_.partition, block);
    block.group_by_is_partition = block.group_by_is_partition || window_.is_legacy;
    std::erase_if(partition_, [](const Expression& value) { return value.is_constant(); });
    for (const syntax::OrderItem& item : window_.order) {
      Expression value = bind_value(item.value, block);
      if (!value.is_constant()) order_.push_back(make_sort_key(std::move(value), item));
    }
    if (window_.reset_when) {
      // Each row that meets the condition starts a partition, numbered by such rows so far.
      Expression starts = only_if(bind_condition(*window_.reset_when, block), integer(1));
      partition_.push_back(
          add(WindowFunction::Aggregate, {AggregateFunction::Count, starts}, kUpToCurrentRow));
    }
  }

  // With ORDER BY but no ROWS, Teradata aggregates the whole partition.
  Expression aggregate() {
    return aggregate_over(call_.text, bind_aggregate_arguments(call_, block_),
                          window_.frame.value_or(Frame{}));
  }

  Expression row_number() { return cast_to(add(WindowFunction::RowNumber), kInteger); }
  Expression rank() { return cast_to(add(WindowFunction::Rank), kInteger); }
  Expression dense_rank() { return cast_to(add(WindowFunction::DenseRank), kInteger); }

  Expression percent_rank() {
    return call("/", cast_to(rows_before(WindowFunction::Rank), kFloat),
                call("greatest", call("-", row_count(), integer(1)), integer(1)));
  }

  // The rows up to the current one's last peer are those that do not precede it in reverse.
  Expression cumulative_distribution() {
    const Expression count = row_count();
    for (plans::SortKey& key : order_) key = {key.value, !key.descending, !key.nulls_first};
    return call("/", cast_to(call("-", count, rows_before(WindowFunction::Rank)), kFloat), count);
  }

  // The first (rows MOD tiles) tiles have one row more than the others.
  Expression tile() {
    const Expression tiles = integer(positive_argument(0));
    const Expression before = rows_before(WindowFunction::RowNumber);
    const Expression size = call("/", row_count(), tiles);
    const Expression as_larger = call("/", before, call("+", size, integer(1)));
    const Expression as_smaller = call("/", call("-", before, call("mod", row_count(), tiles)),
                                       call("greatest", size, integer(1)));
    return cast_to(call("+", call("greatest", as_larger, as_smaller), integer(1)), kInteger);
  }

  Expression first_value() { return pick(WindowFunction::FirstValue, argument(0), value_frame()); }
  Expression last_value() { return pick(WindowFunction::LastValue, argument(0), value_frame()); }
  Expression lag() { return neighbour(-1); }
  Expression lead() { return neighbour(1); }

  Expression cumulative_sum() { return aggregate_over("sum", {argument(0)}, kUpToCurrentRow); }
  Expression moving_sum() { return aggregate_over("sum", {argument(0)}, moving_frame()); }
  Expression moving_average() { return aggregate_over("avg", {argument(0)}, moving_frame()); }

  Expression moving_difference() {
    const int64_t back = -positive_argument(1);
    const Expression value = argument(0);
    return call("-", value, pick(WindowFunction::FirstValue, value, {back, back}));
  }

  Expression quantile() {
    Expression scaled = call("*", rows_before(WindowFunction::Rank), integer(positive_argument(0)));
    return cast_to(call("/", std::move(scaled), row_count()), kInteger);
  }

 private:
  Expression add(WindowFunction function, plans::AggregateCall aggregate = {}, Frame frame = {},
                 bool ignore_nulls = false) {
    return block_.windows.add(
        partition_, order_, {function, std::move(aggregate), frame.start, frame.end, ignore_nulls});
  }

  Expression argument(size_t index) { return bind_value(call_.arguments[index], block_); }
  Expression row_count() { return add(WindowFunction::Aggregate); }
  Expression rows_before(WindowFunction numbering) { return call("-", add(numbering), integer(1)); }
  Frame value_frame() const {
    return window_.frame.value_or(window_.order.empty() ? Frame{} : kUpToCurrentRow);
  }
  Frame moving_frame() const { return {1 - positive_argument(1), 0}; }

  int64_t positive_argument(size_t index, int64_t least = 1) const {
    const int64_t number =
        bind_whole_number(call_.arguments[index], block_.context(), "The count in " + name_);
    if (number < least || number > INT32_MAX) {
      fail(ErrorCode::BadArgument, "The count in {} must be from {} to {}.", name_, least,
           INT32_MAX);
    }
    return number;
  }

  Expression aggregate_over(const std::string& function, const Expressions& arguments,
                            Frame frame) {
    const auto aggregate = [&](const plans::AggregateCall& part) {
      return add(WindowFunction::Aggregate, part, frame);
    };
    const auto window = [&](std::vector<plans::SortKey> order, plans::WindowCall part) {
      if (frame.start || frame.end) fail(ErrorCode::Syntax, "{} cannot take ROWS.", name_);
      return block_.windows.add(partition_, std::move(order), std::move(part));
    };
    return lower_aggregate(function, arguments, {aggregate, window}, block_.context());
  }

  Expression pick(WindowFunction end, Expression value, Frame frame) {
    return add(end, {.argument = std::move(value)}, frame, window_.ignore_nulls);
  }

  Expression neighbour(int64_t direction) {
    const int64_t offset = call_.arguments.size() > 1 ? positive_argument(1, 0) : 1;
    Frame frame{direction * offset, direction * offset};
    plans::AggregateCall presence;
    const Expression value = argument(0);
    if (window_.ignore_nulls && offset > 0) {
      if (offset > 1) {
        fail(ErrorCode::NotSupported,
             "IGNORE NULLS with an offset above 1 is not supported. Filter the NULLs out first.");
      }
      (direction < 0 ? frame.start : frame.end).reset();
      presence = {AggregateFunction::Count, value};
    }
    Expression found =
        pick(direction < 0 ? WindowFunction::LastValue : WindowFunction::FirstValue, value, frame);
    if (call_.arguments.size() < 3) return found;
    Expression is_missing = call("=", add(WindowFunction::Aggregate, presence, frame), integer(0));
    return call("case", std::move(is_missing), argument(2), std::move(found));
  }

  const syntax::Expression& call_;
  const syntax::WindowSpecification& window_;
  std::string name_;
  Block& block_;
  Expressions partition_;
  std::vector<plans::SortKey> order_;
};

struct Function {
  std::string_view name;
  size_t least_arguments;
  size_t most_arguments;
  Expression (WindowBinder::*bind)();
};

constexpr auto kFunctions = std::to_array<Function>({
    {"row_number", 0, 0, &WindowBinder::row_number},
    {"rank", 0, 0, &WindowBinder::rank},
    {"dense_rank", 0, 0, &WindowBinder::dense_rank},
    {"percent_rank", 0, 0, &WindowBinder::percent_rank},
    {"cume_dist", 0, 0, &WindowBinder::cumulative_distribution},
    {"ntile", 1, 1, &WindowBinder::tile},
    {"first_value", 1, 1, &WindowBinder::first_value},
    {"last_value", 1, 1, &WindowBinder::last_value},
    {"lag", 1, 3, &WindowBinder::lag},
    {"lead", 1, 3, &WindowBinder::lead},
    {"csum", 1, 1, &WindowBinder::cumulative_sum},
    {"msum", 2, 2, &WindowBinder::moving_sum},
    {"mavg", 2, 2, &WindowBinder::moving_average},
    {"mdiff", 2, 2, &WindowBinder::moving_difference},
    {"quantile", 1, 1, &WindowBinder::quantile},
});

const Function* find_function(std::string_view name) {
  const auto* found = std::find_if(kFunctions.begin(), kFunctions.end(),
                                   [&](const Function& function) { return function.name == name; });
  return found == kFunctions.end() ? nullptr : found;
}

}  // namespace

bool needs_window(std::string_view function) {
  return find_function(function) != nullptr;
}

std::vector<std::string> window_function_names() {
  std::vector<std::string> names;
  for (const Function& function : kFunctions) names.push_back(to_upper(function.name));
  return names;
}

Expression bind_window(const syntax::Expression& call, Block& block) {
  const Descent descent(block.environment.statement, 4);
  const std::string name = to_upper(call.text);
  if (!call.window) fail(ErrorCode::Syntax, "Syntax error: {} needs OVER (...).", name);
  if (call.distinct) {
    fail(ErrorCode::Syntax, "DISTINCT cannot be used with OVER. Group in a derived table first.");
  }
  if (is_aggregate(call.text)) return WindowBinder(call, block).aggregate();
  const Function* function = find_function(call.text);
  if (function == nullptr)
    fail(ErrorCode::NoMatchingFunction, "{} cannot be used with OVER.", name);
  const size_t count = call.arguments.size();
  if (count < function->least_arguments || count > function->most_arguments) {
    fail(ErrorCode::Syntax, "{} cannot take {} argument(s).", name, count);
  }
  if (call.window->frame && !call.text.ends_with("_value") && call.text != "row_number") {
    fail(ErrorCode::Syntax, "{} cannot take ROWS.", name);
  }
  return (WindowBinder(call, block).*function->bind)();
}

}  // namespace ampsim::pe::binder
