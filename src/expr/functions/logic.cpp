#include "expr/evaluation/conjuncts.hpp"
#include "expr/evaluation/truth.hpp"
#include "expr/functions/typing.hpp"

// AND, OR, NOT and the tests for NULL.
namespace ampsim::expr {
namespace {

// AND or OR in three-valued logic. One value decides a row: false for AND, true for OR.
class JunctionNode final : public Node {
 public:
  JunctionNode(std::vector<NodePointer> operands, bool deciding)
      : operands_(std::move(operands)), deciding_(deciding) {}

  Vector evaluate(const Batch& batch) override {
    Flags decided;
    Flags unknown;
    for (const NodePointer& operand : operands_) {
      const Vector truth = decided.empty() || operand->is_cheap()
                               ? operand->evaluate(batch)
                               : evaluate_undecided(*operand, batch, decided);
      decided = either(decided, flags_where(truth, deciding_));
      unknown = either(unknown, truth.nulls());
    }
    const Vector result = Vector::of_flags(deciding_ ? decided : inverse(decided));
    return unknown.empty() ? result : result.with_nulls(both(unknown, inverse(decided)));
  }

  bool is_cheap() const override { return all_cheap(operands_); }

 private:
  static Flags spread(const Flags& flags, const Selection& rows, size_t count) {
    if (flags.empty()) return {};
    Flags all(count, 0);
    for (size_t index = 0; index < rows.size(); ++index) all[rows[index]] = flags[index];
    return all;
  }

  static Vector evaluate_undecided(Node& operand, const Batch& batch, const Flags& decided) {
    const Selection rows = rows_without_flag(decided.data(), decided.size());
    if (rows.empty()) return constant_truth(false, batch.rows());
    if (rows.size() == batch.rows()) return operand.evaluate(batch);
    const Vector truth = operand.evaluate(batch.select(rows));
    return Vector::of_flags(spread(truth.elements<uint8_t>(), rows, batch.rows()))
        .with_nulls(spread(truth.nulls(), rows, batch.rows()));
  }

  std::vector<NodePointer> operands_;
  bool deciding_;
};

NodePointer compile_junction(const Expression& call, Compiler& compiler) {
  const bool is_or = call.is_call("or");
  return std::make_unique<JunctionNode>(
      is_or ? compiler.compile(call.arguments) : compile_conjuncts(call.arguments, compiler),
      is_or);
}

Expression type_junction(Expression call) {
  const bool deciding = call.is_call("or");
  std::vector<Expression> operands;
  for (Expression& operand : call.arguments) {
    if (operand == make_condition(deciding)) return std::move(operand);
    if (!operand.is_call(call.name)) {
      if (operand != make_condition(!deciding)) operands.push_back(std::move(operand));
    } else if (operands.empty()) {
      operands = std::move(operand.arguments);
    } else {
      std::move(operand.arguments.begin(), operand.arguments.end(), std::back_inserter(operands));
    }
  }
  if (operands.empty()) return make_condition(!deciding);
  if (operands.size() == 1) return std::move(operands.front());
  call.arguments = std::move(operands);
  return typed(std::move(call), kBoolean);
}

// NOT is moved inwards, so that the optimizer sees plain conjuncts and comparisons.
Expression type_not(Expression call) {
  constexpr std::pair<std::string_view, std::string_view> kOpposites[] = {
      {"=", "<>"}, {"<", ">="}, {">", "<="}, {"is_null", "is_not_null"}, {"and", "or"}};
  Expression& operand = call.arguments[0];
  if (operand.is_call("not")) return std::move(operand.arguments[0]);
  for (const auto& [one, other] : kOpposites) {
    if (!operand.is_call(one) && !operand.is_call(other)) continue;
    operand.name = operand.is_call(one) ? other : one;
    if (one != "and") return std::move(operand);
    for (Expression& part : operand.arguments) part = make_call("not", list_of(std::move(part)));
    return type_junction(std::move(operand));
  }
  return typed(std::move(call), kBoolean);
}

Vector test_null(const Call& call) {
  const Vector& values = call.arguments[0];
  return values.may_have_nulls() ? Vector::of_flags(values.nulls())
                                 : constant_truth(false, call.rows);
}

}  // namespace

std::vector<Function> logic_functions() {
  using enum Takes;
  constexpr Traits kNullTest{.handles_nulls = true, .vectorises = true};
  return {
      {"and", {any_number_of(Condition)}, type_junction, compile_junction, kHandlesNulls},
      {"or", {any_number_of(Condition)}, type_junction, compile_junction, kHandlesNulls},
      {"not",
       {Condition},
       type_not,
       [](const Call& call) { return negated(call.arguments[0]); },
       kVectorises},
      {"is_null", {Any}, returns(kBoolean), test_null, kNullTest},
      {"is_not_null",
       {Any},
       returns(kBoolean),
       [](const Call& call) { return negated(test_null(call)); },
       kNullTest},
  };
}

}  // namespace ampsim::expr
