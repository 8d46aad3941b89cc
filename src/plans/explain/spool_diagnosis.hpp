#pragma once

#include "plans/step_record.hpp"

namespace ampsim::plans {

// For error 2646: which step ran out of spool, the likely cause, and what to try.
std::string diagnose_spool(const StepRecord& record, size_t step_number);

}  // namespace ampsim::plans
