#pragma once

#include <iosfwd>

#include "tuning/requirements.hpp"

// Comparisons for programs to read.
namespace ampsim::tuning {

// One line, in which each side looks like a statement.
void write_json(const Comparison& comparison, std::span<const Verdict> verdicts, std::ostream& out);
// A row for each side.
ResultSet as_rows(std::span<const Comparison> comparisons);

}  // namespace ampsim::tuning
