#pragma once

#include <functional>

#include "pe/binder/environment.hpp"

namespace ampsim::pe::binder {

// How to aggregate the rows in question, be they a group or a window's frame.
struct Aggregator {
  std::function<Expression(const plans::AggregateCall&)> aggregate;
  // A window over those rows, whose result `aggregate` can use.
  std::function<Expression(std::vector<plans::SortKey>, plans::WindowCall)> window;
};

// The aggregate `function` as a formula over counts, sums, minima and maxima. No arguments means *.
Expression lower_aggregate(const std::string& function, const Expressions& arguments,
                           const Aggregator& aggregator, const Context& context);

// The arguments of an aggregate, or none for COUNT(*).
Expressions bind_aggregate_arguments(const syntax::Expression& call, Block& block);

}  // namespace ampsim::pe::binder
