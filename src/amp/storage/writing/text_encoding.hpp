#pragma once

#include <optional>

#include "core/vector.hpp"

namespace ampsim::amp {

// The same text as codes into a dictionary of distinct entries in byte order, if there are few
// enough for that to pay. The entry of a NULL row is empty.
std::optional<Vector> as_dictionary(const Vector& text);

// A pool whose entry i is row i. That of a NULL row is empty.
TextPoolPointer in_row_order(const Vector& text);

}  // namespace ampsim::amp
