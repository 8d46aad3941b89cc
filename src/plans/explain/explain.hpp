#pragma once

#include "plans/step_record.hpp"

namespace ampsim::plans {

// The text of EXPLAIN, a line at a time, printed from the very steps that run. A step that has run
// is followed by its measurements, which makes it EXPLAIN ANALYZE.
std::vector<std::string> explain(std::span<const StepRecord> records, uint32_t amp_count);

}  // namespace ampsim::plans
