#include "core/overloaded.hpp"
#include "core/text_words.hpp"
#include "expr/analysis.hpp"
#include "expr/evaluation/node.hpp"
#include "expr/evaluation/per_entry.hpp"
#include "expr/evaluation/per_value.hpp"
#include "expr/functions/registry.hpp"

namespace ampsim::expr {
namespace {

class ColumnNode final : public Node {
 public:
  explicit ColumnNode(uint32_t column) : column_(column) {}

  Vector evaluate(const Batch& batch) override { return batch.column(column_); }
  bool is_cheap() const override { return true; }

 private:
  uint32_t column_;
};

// Its range is one value, which is how kernels know a constant.
class ConstantNode final : public Node {
 public:
  explicit ConstantNode(const Expression& constant)
      : value_(constant.value), representation_(constant.type.representation()) {}

  Vector evaluate(const Batch& batch) override {
    if (repeated_.size() < std::max<size_t>(batch.rows(), 1)) {
      const size_t rows = std::max({batch.rows(), 2 * repeated_.size(), size_t{1}});
      repeated_ = Vector::repeat(value_, representation_, rows);
    }
    return repeated_.slice(0, batch.rows());
  }
  bool is_cheap() const override { return true; }

 private:
  Value value_;
  Representation representation_;
  Vector repeated_;
};

// After a sort or a join, a kernel would wait for each row's text in turn.
void prefetch_if_scattered(const Vector& text) {
  constexpr size_t kCachedTextBytes = 1 << 20;
  if (text.size() < 2 || text.size() > 2 * kBatchRows ||
      text.pool()->bytes().size() < kCachedTextBytes)
    return;
  const bool is_scattered = text.visit_narrow([&](const auto* codes) {
    return static_cast<uint64_t>(codes[text.size() - 1] - codes[0]) > 4 * text.size();
  });
  if (is_scattered) fetch_strings(text);
}

class KernelNode final : public Node {
 public:
  KernelNode(Call call, std::vector<NodePointer> arguments, PreparedKernel kernel,
             bool handles_nulls, bool cheap)
      : call_(std::move(call)),
        arguments_(std::move(arguments)),
        kernel_(std::move(kernel)),
        handles_nulls_(handles_nulls),
        cheap_(cheap) {}

  Vector evaluate(const Batch& batch) override {
    call_.rows = batch.rows();
    call_.nulls = {};
    call_.arguments.clear();
    for (const NodePointer& argument : arguments_) {
      const Vector& values = call_.arguments.emplace_back(argument->evaluate(batch));
      if (values.is_text()) prefetch_if_scattered(values);
      if (!handles_nulls_) call_.nulls = either_null(call_.nulls, values.nulls());
    }
    Vector result = kernel_(call_);
    call_.arguments.clear();
    if (call_.nulls.empty() || call_.nulls.data() == result.nulls().data()) return result;
    return result.with_nulls(either_null(call_.nulls, result.nulls()));
  }
  bool is_cheap() const override { return cheap_ && all_cheap(arguments_); }

 private:
  Call call_;
  std::vector<NodePointer> arguments_;
  PreparedKernel kernel_;
  bool handles_nulls_;
  bool cheap_;
};

// False as soon as it meets a second column.
bool reads_one_column(const Expression& expression, const Expression*& column) {
  if (expression.is_column()) {
    if (column == nullptr) column = &expression;
    return column->column == expression.column;
  }
  return std::all_of(
      expression.arguments.begin(), expression.arguments.end(),
      [&](const Expression& argument) { return reads_one_column(argument, column); });
}

bool is_text(const Expression& expression) {
  return expression.type.representation() == Representation::Text;
}

// Does some part take longer than looking a result up would?
bool works_row_by_row(const Expression& expression) {
  if (expression.is_column() || expression.is_constant()) return false;
  const Function& function = function_named(expression.name);
  const bool is_kernel = !std::holds_alternative<NodeMaker>(function.implementation);
  // So does a long CASE, or a long chain of ORs.
  constexpr size_t kManyArguments = 8;
  if (expression.arguments.size() > kManyArguments && !expression.is_call("in")) return true;
  return (is_kernel && (!function.traits.vectorises || is_text(expression))) ||
         std::any_of(expression.arguments.begin(), expression.arguments.end(), works_row_by_row);
}

// Times are too finely spaced to repeat.
bool is_worth_a_table(const Expression& expression, const Expression& column) {
  const Type& type = column.type;
  return is_text(column) || ((type.is_integer() || type.is_decimal() || type.id == TypeId::Date) &&
                             works_row_by_row(expression));
}

}  // namespace

bool all_cheap(std::span<const NodePointer> nodes) {
  return std::all_of(nodes.begin(), nodes.end(),
                     [](const NodePointer& node) { return node->is_cheap(); });
}

NodePointer Compiler::compile(const Expression& expression) {
  if (expression.is_constant()) return std::make_unique<ConstantNode>(expression);
  if (expression.is_column())
    return std::make_unique<ColumnNode>(per_entry_ ? 0 : expression.column);
  const Expression* column = nullptr;
  if (per_entry_ || !reads_one_column(expression, column) || column == nullptr ||
      !is_worth_a_table(expression, *column) || is_volatile(expression)) {
    return compile_call(expression);
  }
  per_entry_ = true;
  NodePointer function = compile_call(expression);
  per_entry_ = false;
  if (!is_text(*column)) return make_per_value_node(column->column, std::move(function));
  return make_per_entry_node(column->column, std::move(function), expression);
}

std::vector<NodePointer> Compiler::compile(std::span<const Expression> expressions) {
  std::vector<NodePointer> nodes;
  nodes.reserve(expressions.size());
  for (const Expression& expression : expressions) nodes.push_back(compile(expression));
  return nodes;
}

NodePointer Compiler::apply(const Expression& call, std::span<const Expression> arguments,
                            PreparedKernel kernel) {
  const Traits& traits = function_named(call.name).traits;
  Call shape{.type = call.type, .options = call.options};
  for (const Expression& argument : arguments) shape.argument_types.push_back(argument.type);
  const bool cheap = traits.vectorises && !traits.can_fail(call) && !is_text(call) &&
                     std::none_of(arguments.begin(), arguments.end(), is_text);
  return std::make_unique<KernelNode>(std::move(shape), compile(arguments), std::move(kernel),
                                      traits.handles_nulls, cheap);
}

NodePointer Compiler::compile_call(const Expression& call) {
  const auto build = Overloaded{
      [&](Kernel kernel) { return apply(call, call.arguments, kernel); },
      [&](KernelMaker make_kernel) { return apply(call, call.arguments, make_kernel(call)); },
      [&](NodeMaker make_node) { return make_node(call, *this); },
  };
  return std::visit(build, function_named(call.name).implementation);
}

std::unique_ptr<Evaluator> compile(const Expression& expression, uint64_t seed) {
  return Compiler(seed).compile(expression);
}

Value evaluate_constant(const Expression& expression) {
  if (expression.is_constant()) return expression.value;
  return compile(expression)->evaluate(Batch(1)).value(0);
}

}  // namespace ampsim::expr
