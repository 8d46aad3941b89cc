#include "expr/functions/typing.hpp"
#include "expr/values/convert.hpp"

namespace ampsim::expr {
namespace {

Vector cast(const Call& call) {
  return cast_column(call.arguments[0], call.argument_types[0], call.type, call.options);
}

bool can_fail_casting(const Expression& call) {
  return conversion_can_fail(call.arguments[0].type, call.type, call.options);
}

}  // namespace

std::vector<Function> conversion_functions() {
  using enum Takes;
  return {
      // Only make_cast builds this call, since it needs a target type.
      {"cast", {Any}, like_first, cast, {.can_fail = can_fail_casting, .vectorises = true}},
  };
}

}  // namespace ampsim::expr
