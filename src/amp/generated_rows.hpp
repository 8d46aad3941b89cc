#pragma once

#include "amp/operator.hpp"
#include "plans/report.hpp"
#include "plans/sources.hpp"

// The sources whose rows come from the step itself, which must outlive the operator.
namespace ampsim::amp {

// The share of the AMP whose meters these are.
OperatorPointer open_series(const plans::SeriesScan& series, uint32_t amp_count,
                            plans::AmpMeters& meters);

OperatorPointer open_values(const plans::ValuesScan& values, plans::AmpMeters& meters);

}  // namespace ampsim::amp
