#pragma once

#include "amp/operator.hpp"
#include "plans/file_scan.hpp"

namespace ampsim::amp {

// `scan` must outlive the operator, which holds no file open before its first batch or after its
// last.
OperatorPointer open_file_scan(const plans::FileScan& scan, uint32_t amp, uint32_t amp_count);

}  // namespace ampsim::amp
