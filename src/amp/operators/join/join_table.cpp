#include "amp/operators/join/join_table.hpp"

#include <numeric>

#include "amp/operators/join/join_keys.hpp"
#include "amp/operators/rows.hpp"

namespace ampsim::amp {

JoinTable::JoinTable(std::span<const plans::JoinKey> keys, const Batch& build_keys,
                     uint32_t amp_count)
    : keys_(keys), table_(comparison_types(keys)) {
  const size_t rows = build_keys.rows();
  by_key_ = keys.empty() ? Insertion{Selection(rows, 0), Selection(std::min<size_t>(rows, 1), 0)}
                         : table_.insert_all(build_keys, amp_count);
}

Matches JoinTable::find(const Batch& probe_keys) {
  const size_t count = probe_keys.rows();
  if (key_count() == 0) return {};
  if (keys_.empty()) return {consecutive_rows(0, count), Selection(count, 0)};

  const Flags unmatchable = unmatchable_rows(keys_, probe_keys);
  if (unmatchable.empty()) return table_.find(probe_keys);
  const Selection rows = rows_without_flag(unmatchable.data(), count);
  const Matches matches = table_.find(keep_rows(probe_keys, rows));
  return {keep_rows(rows, matches.rows), matches.ids};
}

RowGroups JoinTable::group_rows() const {
  const Selection& keys = key_of_row();
  const bool in_order = std::is_sorted(keys.begin(), keys.end());
  if (key_count() == keys.size()) return {.rows = in_order ? Selection() : by_key_.new_rows};

  // A counting sort, filled from the back so that each key's rows keep their order.
  RowGroups groups{Selection(key_count() + 1, 0), Selection(keys.size())};
  uint32_t* __restrict starts = groups.starts.data();
  for (const uint32_t key : keys) ++starts[key];
  std::partial_sum(starts, starts + groups.starts.size(), starts);
  for (size_t row = keys.size(); row-- > 0;) {
    groups.rows[--starts[keys[row]]] = static_cast<uint32_t>(row);
  }
  return groups;
}

}  // namespace ampsim::amp
