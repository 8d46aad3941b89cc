#pragma once

#include "pe/logical/request.hpp"
#include "plans/step.hpp"

namespace ampsim {
struct Settings;
}

namespace ampsim::pe::optimizer {

// The steps of a request, whose spools are numbered from `first_spool`. Each output ends in one
// step with an AnswerSink or a TableSink, in order. An answer's rows may have sort keys as further
// columns.
plans::Plan optimize(logical::Request request, const Settings& settings, uint32_t amp_count,
                     plans::SpoolId first_spool);

}  // namespace ampsim::pe::optimizer
