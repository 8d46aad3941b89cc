#pragma once

#include "pe/binder/environment.hpp"

namespace ampsim::pe::binder {

Relation bind_select(const syntax::Select& select, const std::vector<syntax::OrderItem>& order,
                     const Environment& environment);

}  // namespace ampsim::pe::binder
