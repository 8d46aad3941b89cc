#pragma once

#include <optional>

#include "amp/operators/keys/word_index.hpp"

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

// Gives `insert` only the first word of each run, if that pays.
template <class Insert>
Insertion insert_by_runs(const Words& words, Insert insert) {
  const std::optional<Runs> runs = find_runs(words);
  if (!runs) return insert(words);
  const Insertion firsts = insert(gather(words.data(), runs->first_rows));
  return {gather(firsts.ids.data(), runs->run_of_row),
          gather(runs->first_rows.data(), firsts.new_rows)};
}

}  // namespace ampsim::amp
