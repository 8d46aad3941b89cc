#include <unordered_set>

#include "core/row_hash.hpp"
#include "core/text.hpp"
#include "expr/evaluation/integer_set.hpp"
#include "expr/evaluation/truth.hpp"
#include "expr/functions/comparable.hpp"
#include "expr/functions/typing.hpp"

// IN with a list.
namespace ampsim::expr {
namespace {

// Says which rows are in the list, whatever their NULLs.
using Lookup = std::function<Vector(const Vector&)>;

Lookup integer_lookup(std::span<const Value* const> list) {
  std::vector<Int128> members;
  for (const Value* value : list) members.push_back(value->integer());
  return
      [set = IntegerSet(std::move(members))](const Vector& values) { return set.contains(values); };
}

Lookup float_lookup(std::span<const Value* const> list) {
  std::unordered_set<double> members;
  for (const Value* value : list) members.insert(value->floating());
  return [members = std::move(members)](const Vector& values) {
    Flags flags(values.size());
    for (size_t row = 0; row < flags.size(); ++row)
      flags[row] = members.contains(values.data<double>()[row]);
    return Vector::of_flags(flags);
  };
}

struct TextHash {
  size_t operator()(std::string_view text) const { return hash_text(text); }
};

struct TextEqual {
  Collation collation;
  bool operator()(std::string_view left, std::string_view right) const {
    return equal_text(left, right, collation);
  }
};

Lookup text_lookup(std::span<const Value* const> list, Collation collation) {
  TextPoolBuilder builder;
  for (const Value* value : list) builder.add(value->text());
  TextPoolPointer pool = builder.finish();
  std::unordered_set<std::string_view, TextHash, TextEqual> members(4 * list.size(), {},
                                                                    {collation});
  for (size_t code = 0; code < pool->size(); ++code) members.insert((*pool)[code]);
  return [pool = std::move(pool), members = std::move(members)](const Vector& values) {
    const TextReader strings(values);
    Flags flags(values.size());
    for (size_t row = 0; row < flags.size(); ++row) flags[row] = members.contains(strings[row]);
    return Vector::of_flags(flags);
  };
}

NodePointer compile_in(const Expression& call, Compiler& compiler) {
  const std::span<const Expression> arguments = call.arguments;
  std::vector<const Value*> list;
  for (const Expression& item : arguments.subspan(1)) {
    if (!item.value.is_null()) list.push_back(&item.value);
  }
  const bool lists_null = list.size() + 1 < arguments.size();
  const Representation representation = arguments[0].type.representation();
  Lookup lookup = representation == Representation::Integer ? integer_lookup(list)
                  : representation == Representation::Float
                      ? float_lookup(list)
                      : text_lookup(list, collation_of(arguments));
  return compiler.apply(call, arguments.first(1),
                        [lookup = std::move(lookup), lists_null](const Call& tested) {
                          const Vector found = lookup(tested.arguments[0]);
                          const Flags unknown = lists_null ? flags_where(found, false) : Flags();
                          return found.with_nulls(either(tested.arguments[0].nulls(), unknown));
                        });
}

// Constants are grouped by what the value must be converted to; anything else becomes an equality.
Expression type_in(Expression call) {
  std::vector<std::vector<Expression>> lists;
  std::vector<Expression> alternatives;
  for (Expression& item : std::span(call.arguments).subspan(1)) {
    Expression value = call.arguments[0];
    make_comparable(value, item);
    if (!item.is_constant()) {
      alternatives.push_back(make_call("=", list_of(std::move(value), std::move(item))));
      continue;
    }
    auto list = std::find_if(lists.begin(), lists.end(), [&](const auto& members) {
      return members.front().type == value.type;
    });
    if (list == lists.end()) list = lists.insert(list, list_of(std::move(value)));
    list->push_back(std::move(item));
  }
  call.arguments.clear();
  call.type = kBoolean;
  for (std::vector<Expression>& list : lists) {
    if (list.size() == 2) {
      alternatives.push_back(make_call("=", std::move(list)));
    } else {
      alternatives.emplace_back(call).arguments = std::move(list);
    }
  }
  return make_or(std::move(alternatives));
}

}  // namespace

std::vector<Function> membership_functions() {
  using enum Takes;
  return {
      {"in",
       {Any, any_number_of(Any)},
       type_in,
       compile_in,
       {.handles_nulls = true, .vectorises = true}},
  };
}

}  // namespace ampsim::expr
