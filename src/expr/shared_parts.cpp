#include "expr/shared_parts.hpp"

#include <algorithm>

#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::expr {
namespace {

// Parts are compared pair by pair.
constexpr size_t kMostComparedParts = 256;

// Others, such as CASE, may spare an argument some rows.
bool reads_arguments_always(const Expression& call) {
  return call.is_call("+") || call.is_call("-") || call.is_call("*") || call.is_call("/") ||
         call.is_call("cast");
}

void list_calls(const Expression& expression, std::vector<const Expression*>& calls) {
  if (expression.kind != Expression::Kind::Call) return;
  calls.push_back(&expression);
  if (!reads_arguments_always(expression)) return;
  for (const Expression& argument : expression.arguments) list_calls(argument, calls);
}

class PartTaker {
 public:
  explicit PartTaker(std::vector<Expression> repeated) : repeated_(std::move(repeated)) {}

  Expression rewritten(Expression expression) {
    if (std::ranges::find(repeated_, expression) != repeated_.end()) return column_for(expression);
    if (!reads_arguments_always(expression)) {
      return replace_columns(std::move(expression),
                             [&](const auto& old) { return column_for(old); });
    }
    for (Expression& argument : expression.arguments) argument = rewritten(std::move(argument));
    return expression;
  }

  std::vector<Expression> take_columns() { return std::move(columns_); }

 private:
  Expression column_for(const Expression& part) {
    const size_t position = std::ranges::find(columns_, part) - columns_.begin();
    if (position == columns_.size()) columns_.push_back(part);
    return make_column(static_cast<uint32_t>(position), part.type, part.name);
  }

  std::vector<Expression> repeated_;
  std::vector<Expression> columns_;
};

}  // namespace

std::vector<Expression> take_out_shared_parts(std::span<Expression> expressions) {
  std::vector<const Expression*> calls;
  for (const Expression& expression : expressions) list_calls(expression, calls);
  if (calls.size() > kMostComparedParts) return {};
  std::vector<Expression> repeated;
  for (auto call = calls.begin(); call != calls.end(); ++call) {
    const auto is_same = [&](const Expression* other) { return *other == **call; };
    if (std::count_if(call + 1, calls.end(), is_same) == 1 && !is_volatile(**call)) {
      repeated.push_back(**call);
    }
  }
  if (repeated.empty()) return {};
  PartTaker taker(std::move(repeated));
  for (Expression& expression : expressions) expression = taker.rewritten(std::move(expression));
  return taker.take_columns();
}

}  // namespace ampsim::expr
