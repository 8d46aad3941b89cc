#include <cmath>

#include "expr/functions/arithmetic_kernels.hpp"
#include "expr/functions/date_arithmetic.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"

// The arithmetic operators and the types of their results. MaxDecimal is 38.
namespace ampsim::expr {
namespace {

constexpr ErrorCode kPrecisionLoss{2614};

Type number_result(const Expression& call, int left_scale, int right_scale) {
  int scale = std::max(left_scale, right_scale);
  const int finest = std::max<int>(scale, kNumber.scale);
  if (call.is_call("*")) scale = std::min(left_scale + right_scale, finest);
  if (call.is_call("/")) scale = finest;
  return {TypeId::Number, 0, static_cast<uint8_t>(scale)};
}

Type decimal_result(const Expression& call, const Type& left, const Type& right) {
  const bool divides = call.is_call("/") || call.is_call("mod");
  if (divides && right.is_integer()) return left;
  int scale = std::max(left.scale, right.scale);
  int precision = kMaxDecimalDigits;
  if (call.is_call("*")) scale = left.scale + right.scale;
  if (scale > kMaxDecimalDigits) {
    fail(kPrecisionLoss, "Precision loss: {} times {} has more than {} digits after the point.",
         left.name(), right.name(), kMaxDecimalDigits);
  }
  if (!divides && !left.is_integer() && !right.is_integer()) {
    precision = call.is_call("*") ? left.precision + right.precision
                                  : 1 + scale + std::max(whole_digits(left), whole_digits(right));
  }
  return Type::decimal(std::min(precision, kMaxDecimalDigits), scale);
}

Expression type_arithmetic(Expression call) {
  if (is_date_arithmetic(call)) return type_date_arithmetic(std::move(call));
  convert_argument(call, 0, Takes::Number);
  convert_argument(call, 1, Takes::Number);
  const Type left = call.arguments[0].type;
  const Type right = call.arguments[1].type;
  switch (const TypeId widest = std::max({left.id, right.id, TypeId::Integer})) {
    case TypeId::Decimal: call.type = decimal_result(call, left, right); break;
    case TypeId::Number: call.type = number_result(call, left.scale, right.scale); break;
    default: call.type = {widest};
  }
  for (Expression& operand : call.arguments) {
    if (call.type.id == TypeId::Float) {
      convert_in_place(operand, kFloat);
    } else if (!call.is_call("*") && !call.is_call("/")) {
      convert_in_place(operand, with_scale(operand.type, call.type.scale));
    }
  }
  return call;
}

Expression type_negation(Expression call) {
  if (call.arguments[0].type.id != TypeId::Interval) convert_argument(call, 0, Takes::Number);
  const Expression& operand = call.arguments[0];
  call.type = operand.type;
  // A negative literal keeps the width of its digits.
  const bool literal = operand.is_constant() && operand.type.is_integer() &&
                       !operand.value.is_null() && operand.value.integer() >= 0;
  if (!literal) call.type.id = std::max(call.type.id, TypeId::Integer);
  return call;
}

Limits limits_of_operand(const Expression& operand) {
  if (operand.is_constant() && !operand.value.is_null()) {
    return {operand.value.integer(), operand.value.integer()};
  }
  return limits_of(operand.type);
}

template <Operation kOperation>
bool can_overflow(const Expression& call) {
  if (call.type.id == TypeId::Float || date_kernel_for(call) != nullptr) return true;
  const std::optional<Limits> results = limits_after(
      kOperation, limits_of_operand(call.arguments[0]), limits_of_operand(call.arguments[1]));
  return !results || !limits_of(call.type).contain(*results);
}

bool can_fail_dividing(const Expression& call) {
  const Expression& divisor = call.arguments[1];
  const bool plain = call.type.is_integer() || call.type.id == TypeId::Decimal;
  return !plain || !divisor.type.is_integer() || limits_of_operand(divisor).min < 1;
}

template <Operation kOperation>
PreparedKernel prepare_operation(const Expression& call) {
  if (const Kernel kernel = date_kernel_for(call)) return kernel;
  return std::bind_front(call.type.id == TypeId::Float ? combine_floats : combine_exact,
                         kOperation);
}

PreparedKernel prepare_division(const Expression& call) {
  if (const Kernel kernel = date_kernel_for(call)) return kernel;
  return call.type.id == TypeId::Float ? divide_floats : divide_exact;
}

Vector remainder(const Call& call) {
  if (call.type.id != TypeId::Float) return remainder_exact(call);
  return map_rows(call, [](double dividend, double divisor) {
    if (divisor == 0) fail_division_by_zero();
    return std::fmod(dividend, divisor);
  });
}

Vector negate(const Call& call) {
  if (call.type.id != TypeId::Float) return negate_exact(call);
  return map_rows(call, [](double number) { return 0 - number; });
}

bool can_fail_negating(const Expression& call) {
  return call.type.is_integer() && call.type == call.arguments[0].type;
}

template <Operation kOperation>
Function operator_named(std::string_view name) {
  return {name,
          {Takes::Any, Takes::Any},
          type_arithmetic,
          prepare_operation<kOperation>,
          {.can_fail = can_overflow<kOperation>, .vectorises = true}};
}

}  // namespace

std::vector<Function> arithmetic_functions() {
  using enum Takes;
  return {
      operator_named<Operation::Add>("+"),
      operator_named<Operation::Subtract>("-"),
      operator_named<Operation::Multiply>("*"),
      {"/", {Any, Any}, type_arithmetic, prepare_division, {.can_fail = can_fail_dividing}},
      {"mod", {Number, Number}, type_arithmetic, remainder, {.can_fail = can_fail_dividing}},
      {"negate", {Any}, type_negation, negate, {.can_fail = can_fail_negating, .vectorises = true}},
  };
}

}  // namespace ampsim::expr
