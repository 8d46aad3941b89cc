#pragma once

#include "tuning/cases.hpp"

// Comparisons as pages: before and after side by side. Their experiments must have kept plans.
namespace ampsim::tuning {

void write_comparison_page(const Comparison& comparison, const std::string& path);
// A comparison for each case.
void write_cases_page(std::span<const Case> cases, std::span<const Comparison> comparisons,
                      const std::string& path);

}  // namespace ampsim::tuning
