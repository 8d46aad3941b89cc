#pragma once

#include "plans/step_record.hpp"

// What EXPLAIN ANALYZE adds.
namespace ampsim::plans {

// What the step's estimate is of: the rows that reached its sink, every copy counted.
uint64_t actual_rows(const StepRecord& record);

// Estimated beside actual rows, the costs and their skew, and a bar for each AMP.
std::vector<std::string> measurement_lines(const StepRecord& record, uint32_t amp_count);

std::vector<std::string> summary_lines(std::span<const StepRecord> records, uint32_t amp_count);

}  // namespace ampsim::plans
