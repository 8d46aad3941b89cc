#pragma once

#include "pe/optimizer/planner.hpp"

namespace ampsim::pe::optimizer {

// `conditions` are those that the window's rows must then meet. The caller tests them.
Stream plan_window(const logical::Node& node, const Conditions& conditions, ColumnSet needed,
                   Planner& planner);

}  // namespace ampsim::pe::optimizer
