#include "pe/optimizer/rewrites/substitute.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::pe::optimizer {
namespace {

// Leaves the expression as the binder would have, had it known the constants.
void fold_constants(Expression& expression) {
  if (expression.kind != Expression::Kind::Call) return;
  for (Expression& argument : expression.arguments) fold_constants(argument);
  if (is_comparison(expression)) {
    expression = expr::make_call(expression.name, std::move(expression.arguments));
  } else if (std::ranges::all_of(expression.arguments, &Expression::is_constant) &&
             !expr::is_volatile(expression)) {
    try {
      expression = expr::make_constant(expr::evaluate_constant(expression), expression.type);
    } catch (const Error&) {
      // It then fails only if a row reaches it.
    }
  }
}

// Counts the nodes that substitution would add, and stops at a limit.
class Growth {
 public:
  explicit Growth(const std::vector<logical::Definition>& definitions)
      : definitions_(definitions) {}

  bool fits(const Expression& expression, size_t depth = 0, bool is_added = false) {
    constexpr size_t kMostAddedNodes = 10'000;
    constexpr size_t kMostDepth = 1200;
    if (is_added && (++added_ > kMostAddedNodes || depth > kMostDepth)) return false;
    if (expression.is_column() && !is_added) {
      for (const auto& [column, value] : definitions_) {
        if (column.id == expression.column) return value.is_column() || fits(value, depth, true);
      }
    }
    return std::ranges::all_of(expression.arguments, [&](const Expression& argument) {
      return fits(argument, depth + 1, is_added);
    });
  }

 private:
  const std::vector<logical::Definition>& definitions_;
  size_t added_ = 0;
};

}  // namespace

bool can_substitute(const Expression& expression,
                    const std::vector<logical::Definition>& definitions) {
  return Growth(definitions).fits(expression);
}

Expression substitute(Expression expression, const std::vector<logical::Definition>& definitions) {
  bool gained_constant = false;
  expression = expr::replace_columns(std::move(expression), [&](const Expression& column) {
    for (const logical::Definition& definition : definitions) {
      if (definition.column.id != column.column) continue;
      gained_constant = gained_constant || definition.value.is_constant();
      return definition.value;
    }
    return column;
  });
  if (gained_constant) fold_constants(expression);
  return expression;
}

bool is_volatile(const std::vector<logical::Definition>& definitions) {
  return std::ranges::any_of(definitions, [](const logical::Definition& definition) {
    return expr::is_volatile(definition.value);
  });
}

}  // namespace ampsim::pe::optimizer
