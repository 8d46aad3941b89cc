#pragma once

#include "pe/logical/request.hpp"
#include "plans/step.hpp"

namespace ampsim {
struct Settings;
}

namespace ampsim::pe::optimizer {

class EarlyExecution;

// The steps of a request, whose spools are numbered from `first_spool`. Each output ends in one
// step with an AnswerSink or a TableSink, in order. An answer's rows may have sort keys as further
// columns. Steps that were given to `early` are left out.
plans::Plan optimize(logical::Request request, const Settings& settings, uint32_t amp_count,
                     plans::SpoolId first_spool, EarlyExecution* early = nullptr);

}  // namespace ampsim::pe::optimizer
