#pragma once

#include <optional>

#include "core/selection.hpp"

namespace ampsim::amp {

// Stretches of equal values. A stored table keeps the rows of one primary-index value together, so
// work on such a column need be done only once a run.
struct Runs {
  Selection first_rows;
  Selection run_of_row;
};

// `changes` has a 1 for each row that starts a run.
Runs runs_between(const Flags& changes);

// Nothing if the runs are too short to pay for themselves.
std::optional<Runs> find_runs(const Buffer<uint64_t>& values);

}  // namespace ampsim::amp
