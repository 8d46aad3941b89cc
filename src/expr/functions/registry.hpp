#pragma once

#include <variant>

#include "expr/evaluation/node.hpp"

// Every scalar function is one Function in the list of its family, for example:
//
//   {"sqrt", {Float}, returns(kFloat), per_row([](double x) { return std::sqrt(x); }), kCanFail}
namespace ampsim::expr {

// What an argument is converted to before the typing rule sees it.
enum class Takes : uint8_t {
  Any,
  Condition,
  Integer,
  Float,
  Number,        // Any numeric type.
  Text,          // VARCHAR: a CHAR brings its padding.
  UnpaddedText,  // CHAR or VARCHAR, for a function to which padding makes no difference.
  Bytes,
  Date,
  DateOrTimestamp,
};

struct Parameter {
  enum class Count : uint8_t { One, Optional, AnyNumber };

  Parameter(Takes takes, Count count = Count::One) : takes(takes), count(count) {}

  Takes takes;
  Count count;
};

inline Parameter optional(Takes takes) {
  return {takes, Parameter::Count::Optional};
}

inline Parameter any_number_of(Takes takes) {
  return {takes, Parameter::Count::AnyNumber};
}

// Gives a call its type. It may also convert arguments, or return another expression altogether.
using TypingRule = std::function<Expression(Expression call)>;

// Most functions are a kernel. One with something to prepare from its constant arguments makes a
// kernel, and one that decides which rows its arguments are evaluated on makes a node. A function
// whose typing rule always rewrites it has none of them.
using Kernel = Vector (*)(const Call& call);
using KernelMaker = PreparedKernel (*)(const Expression& call);
using NodeMaker = NodePointer (*)(const Expression& call, Compiler& compiler);

struct Traits {
  // Of the call itself, its arguments aside.
  bool (*can_fail)(const Expression& call) = [](const Expression&) { return false; };
  // Otherwise a NULL argument makes the result NULL.
  bool handles_nulls = false;
  bool is_volatile = false;
  // On numbers, the kernel is a loop that costs less than a cycle a row.
  bool vectorises = false;
};

inline constexpr Traits kCanFail{.can_fail = [](const Expression&) { return true; }};
inline constexpr Traits kHandlesNulls{.handles_nulls = true};
inline constexpr Traits kVectorises{.vectorises = true};

struct Function {
  std::string_view names;  // The name, then any synonyms, separated by blanks.
  std::vector<Parameter> parameters;
  TypingRule typing;
  std::variant<Kernel, KernelMaker, NodeMaker> implementation;
  Traits traits;

  std::string_view name() const { return names.substr(0, names.find(' ')); }
};

// `name` is in lower case. An unknown one fails and suggests the nearest.
const Function& function_named(std::string_view name);

// The families, each in the file of its name.
std::vector<Function> arithmetic_functions();
std::vector<Function> byte_functions();
std::vector<Function> calendar_functions();
std::vector<Function> comparison_functions();
std::vector<Function> conditional_functions();
std::vector<Function> conversion_functions();
std::vector<Function> date_functions();
std::vector<Function> hash_functions();
std::vector<Function> like_functions();
std::vector<Function> logic_functions();
std::vector<Function> mathematical_functions();
std::vector<Function> membership_functions();
std::vector<Function> partitioning_functions();
std::vector<Function> random_functions();
std::vector<Function> regular_expression_functions();
std::vector<Function> text_functions();
std::vector<Function> text_search_functions();

}  // namespace ampsim::expr
