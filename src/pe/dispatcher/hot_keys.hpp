#pragma once

#include "plans/report.hpp"
#include "plans/step.hpp"

namespace ampsim::pe {

class Dispatcher;

// If a redistribution or the filling of a table was skewed, asks the busiest AMPs which key values
// made them so. An even step costs nothing. Call it before the next step, or before the plan is
// abandoned: after error 2646 it gives the keys among the rows that had arrived.
std::vector<plans::HotKey> find_hot_keys(Dispatcher& dispatcher, const plans::Step& step,
                                         const plans::Report& report, uint32_t amp_count);

}  // namespace ampsim::pe
