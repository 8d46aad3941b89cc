#pragma once

#include "tuning/cases.hpp"

// Comparisons for people to read.
namespace ampsim::tuning {

// Each side's script and plans, then the figures side by side and whether the results are equal.
std::string describe_comparison(const Comparison& comparison);
// The same inside the case's story, with what the source reports and what the case must show.
std::string describe_case(const Case& subject, const Comparison& comparison);

// The table that ends `case all`, and one case's line in it.
std::string summary_heading();
std::string summarise_case(const Case& subject, const Comparison& comparison);

}  // namespace ampsim::tuning
