#pragma once

#include "pe/binder/context.hpp"

namespace ampsim::pe::binder {

// Sys_Calendar.Calendar, if that is what the name means.
std::optional<ViewDefinition> find_calendar_view(const syntax::ObjectName& name,
                                                 const std::string& default_database);

}  // namespace ampsim::pe::binder
