#pragma once

#include <iosfwd>

#include "formats/result_writer.hpp"
#include "tuning/advise/advisor.hpp"

namespace ampsim::tuning {

// Prose for people, or a row or a line for each finding.
void write_advice(const Advice& advice, formats::OutputFormat format, std::ostream& out);

}  // namespace ampsim::tuning
