#include "expr/functions/registry.hpp"

#include <deque>
#include <unordered_map>

#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "expr/function_names.hpp"

namespace ampsim::expr {
namespace {

constexpr std::array kFamilies{
    arithmetic_functions,   byte_functions,         calendar_functions,
    comparison_functions,   conditional_functions,  conversion_functions,
    date_functions,         hash_functions,         like_functions,
    logic_functions,        mathematical_functions, membership_functions,
    partitioning_functions, random_functions,       regular_expression_functions,
    text_functions,         text_search_functions,
};

class Registry {
 public:
  Registry() {
    for (const auto family : kFamilies) {
      for (Function& function : family()) add(functions_.emplace_back(std::move(function)));
    }
    std::sort(names_.begin(), names_.end());
  }

  const std::vector<std::string>& names() const { return names_; }

  const Function& find(std::string_view name) const {
    if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
    fail(ErrorCode::NoMatchingFunction, "Function '{}' does not exist.{}", to_upper(name),
         suggest_nearest(to_upper(name), names_));
  }

 private:
  void add(const Function& function) {
    for (std::string_view rest = function.names; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(' '));
      ensure(by_name_.emplace(name, &function).second, "function names are distinct");
      names_.push_back(to_upper(name));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
  }

  std::deque<Function> functions_;
  std::unordered_map<std::string_view, const Function*> by_name_;
  std::vector<std::string> names_;
};

const Registry& registry() {
  static const Registry functions;
  return functions;
}

}  // namespace

const Function& function_named(std::string_view name) {
  return registry().find(name);
}

const std::vector<std::string>& function_names() {
  return registry().names();
}

}  // namespace ampsim::expr
