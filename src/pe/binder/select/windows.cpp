#include "pe/binder/select/windows.hpp"

#include <array>

#include "pe/binder/environment.hpp"

namespace ampsim::pe::binder {
namespace {

constexpr size_t kMaxWindows = 256;

std::string window_name(const plans::WindowCall& call) {
  if (call.function == plans::WindowFunction::Aggregate) return name_of(call.aggregate) + " OVER";
  constexpr std::array<const char*, 6> kNames = {"",           "ROW_NUMBER",  "RANK",
                                                 "DENSE_RANK", "FIRST_VALUE", "LAST_VALUE"};
  return kNames[static_cast<size_t>(call.function)];
}

}  // namespace

Expression Windows::add(const Expressions& partition, std::vector<plans::SortKey> order,
                        plans::WindowCall call) {
  // An aggregate of the whole partition can join a window of any order.
  const bool any_order =
      call.function == plans::WindowFunction::Aggregate && !call.frame_start && !call.frame_end;
  if (any_order) order.clear();
  // One that uses another window's result must be computed after it.
  const bool is_nested = uses_any(call.aggregate.argument, columns_);

  logical::Window* shared = nullptr;
  for (logical::Window& window : windows_) {
    if (window.partition != partition || (!any_order && window.order != order)) continue;
    for (const logical::WindowDefinition& known : window.calls) {
      if (known.call == call) return known.column.reference();
    }
    if (!is_nested) shared = &window;
  }
  check_select_limit(columns_.size() + 1, kMaxCalls, "window functions");
  if (shared == nullptr) {
    check_select_limit(windows_.size() + 1, kMaxWindows, "windows with different keys");
    shared = &windows_.emplace_back(logical::Window{partition, std::move(order)});
  }
  const logical::Column column = ids_.make(call.result_type(), window_name(call));
  shared->calls.push_back({column, std::move(call)});
  columns_.insert(column.id);
  return column.reference();
}

void Windows::apply(Node& rows, const std::function<void(Expression&)>& prepare) {
  for (logical::Window& window : windows_) {
    Node node{std::move(window)};
    for (Expression* expression : logical::expressions_of(node)) prepare(*expression);
    node.inputs.push_back(std::move(rows));
    rows = std::move(node);
  }
}

}  // namespace ampsim::pe::binder
