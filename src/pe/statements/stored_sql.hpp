#pragma once

#include "pe/binder/context.hpp"

// The expressions that a table's definition keeps as text.
namespace ampsim::pe {

enum class Clock : uint8_t { Running, Stopped };

// Text that keeps its meaning under another table name and outside the macro that it came from:
// without qualifiers, and with parameters as literals. A stopped clock makes today one too.
std::string self_contained(const std::string& text, const binder::Context& context,
                           Clock clock = Clock::Running);

}  // namespace ampsim::pe
