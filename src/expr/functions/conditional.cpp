#include "expr/evaluation/choice.hpp"
#include "expr/functions/typing.hpp"

// CASE and the functions that abbreviate it.
namespace ampsim::expr {
namespace {

void convert_all(std::vector<Expression>& values) {
  const Type type = common_type(values);
  for (Expression& value : values) convert_in_place(value, type);
}

// Branches that can never be reached are dropped, once they have had their say in the type.
Expression type_case(Expression call) {
  if (call.arguments.size() % 2 == 0) call.arguments.push_back(make_null());
  std::vector<Expression> conditions;
  std::vector<Expression> results;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const bool is_condition = index % 2 == 0 && index + 1 < call.arguments.size();
    if (is_condition) convert_argument(call, index, Takes::Condition);
    (is_condition ? conditions : results).push_back(std::move(call.arguments[index]));
  }
  convert_all(results);
  call.arguments.clear();
  size_t branch = 0;
  for (; branch < conditions.size() && conditions[branch] != make_condition(true); ++branch) {
    if (conditions[branch].is_constant()) continue;
    call.arguments.push_back(std::move(conditions[branch]));
    call.arguments.push_back(std::move(results[branch]));
  }
  if (call.arguments.empty()) return std::move(results[branch]);
  call.type = results[branch].type;
  call.arguments.push_back(std::move(results[branch]));
  return call;
}

Expression type_coalesce(Expression call) {
  std::vector<Expression>& values = call.arguments;
  convert_all(values);
  call.type = values.front().type;
  std::erase_if(values, is_null_constant);
  const auto constant =
      std::find_if(values.begin(), values.end(), std::mem_fn(&Expression::is_constant));
  if (constant != values.end()) values.erase(constant + 1, values.end());
  if (values.empty()) return make_null(call.type);
  return values.size() == 1 ? std::move(values.front()) : std::move(call);
}

Expression null_if(Expression value, Expression unwanted) {
  Expression equal = make_call("=", list_of(value, std::move(unwanted)));
  return make_call("case", list_of(std::move(equal), make_null(), std::move(value)));
}

Expression type_nullif(Expression call) {
  return null_if(std::move(call.arguments[0]), std::move(call.arguments[1]));
}

Expression type_nullifzero(Expression call) {
  return null_if(std::move(call.arguments[0]), make_integer(0));
}

Expression type_zeroifnull(Expression call) {
  Expression zero = make_cast(make_integer(0), call.arguments[0].type);
  return make_call("coalesce", list_of(std::move(call.arguments[0]), std::move(zero)));
}

Expression type_nvl2(Expression call) {
  call.arguments[0] = make_call("is_not_null", list_of(std::move(call.arguments[0])));
  return make_call("case", std::move(call.arguments));
}

// DECODE(value, search, result, ..., default), in which NULL matches NULL.
Expression type_decode(Expression call) {
  std::vector<Expression>& arguments = call.arguments;
  for (size_t search = 1; search + 1 < arguments.size(); search += 2) {
    arguments[search] =
        make_call("is_not_distinct", list_of(arguments[0], std::move(arguments[search])));
  }
  arguments.erase(arguments.begin());
  return make_call("case", std::move(arguments));
}

Expression type_extreme(Expression call) {
  convert_all(call.arguments);
  return like_first(std::move(call));
}

// Keeps the best so far, by the ordinary comparison on a batch of two columns.
PreparedKernel prepare_extreme(const Expression& call) {
  const std::shared_ptr<Evaluator> first_wins =
      compile(make_call(call.is_call("greatest") ? ">=" : "<=",
                        list_of(make_column(0, call.type, {}), make_column(1, call.type, {}))));
  return [first_wins](const Call& values) {
    Vector best = values.arguments[0];
    for (const Vector& next : std::span(values.arguments).subspan(1)) {
      best = choose(first_wins->evaluate(Batch(values.rows, {best, next})).elements<uint8_t>(),
                    best, next);
    }
    return best;
  };
}

}  // namespace

std::vector<Function> conditional_functions() {
  using enum Takes;
  return {
      {"case", {Any, any_number_of(Any)}, type_case, compile_case, kHandlesNulls},
      {"coalesce nvl", {Any, any_number_of(Any)}, type_coalesce, compile_coalesce, kHandlesNulls},
      {"nullif", {Any, Any}, type_nullif},
      {"nullifzero", {Number}, type_nullifzero},
      {"zeroifnull", {Number}, type_zeroifnull},
      {"nvl2", {Any, Any, Any}, type_nvl2},
      {"decode", {Any, Any, Any, any_number_of(Any)}, type_decode},
      {"greatest", {Any, any_number_of(Any)}, type_extreme, prepare_extreme},
      {"least", {Any, any_number_of(Any)}, type_extreme, prepare_extreme},
  };
}

}  // namespace ampsim::expr
