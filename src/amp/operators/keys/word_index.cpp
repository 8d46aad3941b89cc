#include "amp/operators/keys/word_index.hpp"

#include "amp/operators/rows.hpp"

namespace ampsim::amp {

Matches Matches::of_all_rows(const Selection& ids) {
  const Selection rows = positions_without(ids, kNoRow);
  return {rows, keep_rows(ids, rows)};
}

Selection Matches::for_all_rows(size_t row_count) const {
  if (rows.size() == row_count) return ids;
  Selection all(row_count, kNoRow);
  scatter(ids, rows, all.data());
  return all;
}

}  // namespace ampsim::amp
