#include "core/kernel.hpp"
#include "core/text.hpp"
#include "expr/evaluation/conjuncts.hpp"
#include "expr/evaluation/truth.hpp"
#include "expr/functions/comparable.hpp"
#include "expr/functions/typing.hpp"

namespace ampsim::expr {
namespace {

// Every comparison is one of these two, perhaps swapped or negated.
enum class Test : uint8_t { Equal, Less };

template <class Element>
AMPSIM_KERNEL void compare_elements(Test test, uint8_t negate, const Element* left,
                                    const Element* right, uint8_t* __restrict flags, size_t count) {
  if (test == Test::Equal) {
    for (size_t row = 0; row < count; ++row) flags[row] = (left[row] == right[row]) ^ negate;
  } else {
    for (size_t row = 0; row < count; ++row) flags[row] = (left[row] < right[row]) ^ negate;
  }
}

void compare_numbers(Test test, bool negate, const Vector& left, const Vector& right,
                     Flags& flags) {
  with_element(std::max(left.layout(), right.layout()), [&](auto* tag) {
    using Element = ElementOf<decltype(tag)>;
    compare_elements(test, negate, left.elements<Element>().data(),
                     right.elements<Element>().data(), flags.data(), flags.size());
  });
}

// Most pairs differ in length or in their last letter, and are told apart without a call.
bool equal_ascii(std::string_view left, std::string_view right, Collation collation) {
  left = trim_trailing_blanks(left);
  right = trim_trailing_blanks(right);
  if (left.size() != right.size()) return false;
  return left.empty() || (ascii_upper(left.back()) == ascii_upper(right.back()) &&
                          equal_text(left, right, collation));
}

void compare_strings(Test test, bool negate, const Vector& left, const Vector& right,
                     Collation collation, Flags& flags) {
  const TextReader lefts(left);
  const TextReader rights(right);
  const bool ascii = left.pool()->is_ascii() && right.pool()->is_ascii();
  if (test == Test::Equal && ascii && collation != Collation::Binary) {
    for (size_t row = 0; row < flags.size(); ++row) {
      flags[row] = equal_ascii(lefts[row], rights[row], collation) != negate;
    }
    return;
  }
  for (size_t row = 0; row < flags.size(); ++row) {
    const int order = compare_text(lefts[row], rights[row], collation);
    flags[row] = (test == Test::Equal ? order == 0 : order < 0) != negate;
  }
}

Flags compare(const Call& call, Test test, bool swap, bool negate) {
  const Vector& left = call.arguments[swap ? 1 : 0];
  const Vector& right = call.arguments[swap ? 0 : 1];
  Flags flags(call.rows);
  if (left.is_text()) {
    compare_strings(test, negate, left, right, collation_of(call.argument_types), flags);
  } else {
    compare_numbers(test, negate, left, right, flags);
  }
  return flags;
}

NodePointer compile_comparison(const Expression& call, Compiler& compiler) {
  if (const std::optional<Bound> bound = bound_of(call)) return compile_bound(*bound, compiler);
  const Test test = call.is_call("=") || call.is_call("<>") ? Test::Equal : Test::Less;
  const bool swap = call.is_call(">") || call.is_call("<=");
  const bool negate = call.is_call("<>") || call.is_call("<=") || call.is_call(">=");
  return compiler.apply(call, call.arguments, [=](const Call& values) {
    return Vector::of_flags(compare(values, test, swap, negate));
  });
}

Vector test_not_distinct(const Call& call) {
  Flags same = compare(call, Test::Equal, false, false);
  const Flags& left = call.arguments[0].nulls();
  const Flags& right = call.arguments[1].nulls();
  if (const Flags nulls = either(left, right); !nulls.empty()) same = both(same, inverse(nulls));
  if (!left.empty() && !right.empty()) same = either(same, both(left, right));
  return Vector::of_flags(same);
}

// A constant ends on the right.
Expression type_comparison(Expression call) {
  Expression& left = call.arguments[0];
  Expression& right = call.arguments[1];
  make_comparable(left, right);
  if (left.is_constant() && !right.is_constant()) {
    std::swap(left, right);
    if (call.name.starts_with('>')) {
      call.name.front() = '<';
    } else if (call.name.starts_with('<') && !call.is_call("<>")) {
      call.name.front() = '>';
    }
  }
  return typed(std::move(call), kBoolean);
}

}  // namespace

std::vector<Function> comparison_functions() {
  using enum Takes;
  std::vector<Function> functions{
      {"is_not_distinct",
       {Any, Any},
       type_comparison,
       test_not_distinct,
       {.handles_nulls = true, .vectorises = true}},
  };
  for (const std::string_view name : {"=", "<>", "<", "<=", ">", ">="}) {
    functions.push_back({name, {Any, Any}, type_comparison, compile_comparison, kVectorises});
  }
  return functions;
}

}  // namespace ampsim::expr
