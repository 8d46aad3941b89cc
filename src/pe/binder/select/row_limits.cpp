// TOP and SAMPLE.
#include "pe/binder/select/row_limits.hpp"

#include "core/error.hpp"
#include "expr/evaluator.hpp"
#include "pe/binder/expressions/expressions.hpp"

namespace ampsim::pe::binder {
namespace {

using plans::WindowFunction;

constexpr ErrorCode kBadSampleSize{5473};

double as_float(const Expression& constant) {
  const Value value = expr::evaluate_constant(cast_to(constant, kFloat));
  return value.is_null() ? -1 : value.floating();
}

// DECIMAL, so that no product with it overflows or is rounded.
Expression add_row_count(Node& rows, ColumnMaker& ids) {
  return cast_to(add_window(rows, {}, {}, {WindowFunction::Aggregate}, ids),
                 Type::decimal(kMaxDecimalDigits, 0));
}

}  // namespace

void add_top(Node& rows, const syntax::Top& top, const std::vector<plans::SortKey>& order,
             const Block& block) {
  Expression amount = bind_value(top.amount, block.context());
  const double number = as_float(amount);
  if (number < 0 || (top.percent && number > 100)) {
    fail(ErrorCode::TopMisuse, "TOP takes a number of rows, or a PERCENT from 0 to 100.");
  }
  const bool with_ties = top.with_ties && !order.empty();
  if (!top.percent) {
    const int64_t count = bind_whole_number(top.amount, block.context(), "The number after TOP");
    if (!with_ties) {
      rows = logical::make_node(logical::Top{static_cast<uint64_t>(count), order}, std::move(rows));
      return;
    }
  }
  // A row is kept if fewer than the amount come before it, which rounds a percentage up.
  const plans::WindowCall numbering{with_ties ? WindowFunction::Rank : WindowFunction::RowNumber};
  Expression before =
      call("-", add_window(rows, {}, order, numbering, block.ids()), expr::make_integer(1));
  if (top.percent) {
    before = call("*", std::move(before), expr::make_integer(100));
    amount = call("*", add_row_count(rows, block.ids()), std::move(amount));
  }
  add_filter(rows, call("<", std::move(before), std::move(amount)));
}

Expression add_samples(Node& rows, const std::vector<syntax::Expression>& sizes,
                       const Block& block) {
  // Each sample ends where the sizes so far add up to.
  Expressions ends;
  bool fractions = false;
  for (const syntax::Expression& each : sizes) {
    const Expression size = bind_value(each, block.context());
    if (ends.empty()) fractions = !size.type.is_integer();
    ends.push_back(ends.empty() ? size : call("+", ends.back(), size));
    if (as_float(size) < 0 || fractions == size.type.is_integer() ||
        (fractions && as_float(ends.back()) > 1)) {
      fail(kBadSampleSize, "SAMPLE takes numbers of rows, or fractions that add up to at most 1.");
    }
  }

  ColumnMaker& ids = block.ids();
  const std::vector<plans::SortKey> shuffled = ascending(
      add_column(rows, call("random", expr::make_integer(0), expr::make_integer(INT32_MAX)), ids));
  Expression only_sample = cast_to(expr::make_integer(1), kInteger);
  if (fractions) {
    const Expression count = add_row_count(rows, ids);
    for (Expression& end : ends) end = call("round", call("*", count, std::move(end)));
  } else {
    const auto total = static_cast<uint64_t>(expr::evaluate_constant(ends.back()).integer());
    rows = logical::make_node(logical::Top{total, shuffled}, std::move(rows));
    if (ends.size() == 1) return only_sample;
  }

  const Expression position = add_window(rows, {}, shuffled, {WindowFunction::RowNumber}, ids);
  add_filter(rows, call("<=", position, ends.back()));
  Expressions choices;
  for (size_t sample = 0; sample < ends.size(); ++sample) {
    choices.push_back(call("<=", position, ends[sample]));
    choices.push_back(expr::make_integer(static_cast<int64_t>(sample) + 1));
  }
  choices.push_back(expr::make_null());
  return cast_to(expr::make_call("case", std::move(choices)), kInteger);
}

}  // namespace ampsim::pe::binder
