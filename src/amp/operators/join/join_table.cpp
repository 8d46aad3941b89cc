#include "amp/operators/join/join_table.hpp"

#include "amp/operators/rows.hpp"
#include "core/error.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

std::vector<Type> comparison_types(std::span<const plans::JoinKey> keys) {
  std::vector<Type> types;
  for (const plans::JoinKey& key : keys) {
    Type& type = types.emplace_back(key.build.type);
    if (!type.is_character()) continue;
    type.case_specific =
        expr::comparison_collation(key.probe.type, key.build.type) == Collation::CaseSpecific;
  }
  return types;
}

// Copies whole registers, which suits the short lists that most keys have. Both ends are padded.
void copy_partners(uint32_t probe_row, std::span<const uint32_t> partners,
                   uint32_t* __restrict probe, uint32_t* __restrict build) {
  constexpr size_t kStride = 8;
  for (size_t done = 0; done < partners.size(); done += kStride) {
    std::fill_n(probe + done, kStride, probe_row);
    std::memcpy(build + done, partners.data() + done, kStride * sizeof(uint32_t));
  }
}

}  // namespace

JoinTable::JoinTable(std::span<const plans::JoinKey> keys, const Batch& build_keys,
                     uint32_t amp_count)
    : keys_(keys), table_(comparison_types(keys)) {
  const size_t rows = build_keys.rows();
  if (rows >= kNoRow) fail(ErrorCode::LimitExceeded, "One AMP's side of a join has too many rows.");
  if (keys.empty()) {
    key_count_ = std::min<size_t>(rows, 1);
    key_of_row_ = Selection(rows, 0);
    return;
  }
  Insertion insertion = table_.insert_all(build_keys, amp_count);
  key_count_ = table_.size();
  key_of_row_ = std::move(insertion.ids);
  if (is_unique() && !std::is_sorted(key_of_row_.begin(), key_of_row_.end())) {
    rows_ = std::move(insertion.new_rows);
  }
}

Matches JoinTable::find(const Batch& probe_keys) {
  const size_t count = probe_keys.rows();
  if (key_count_ == 0) return {};
  if (keys_.empty()) return {consecutive_rows(0, count), Selection(count, 0)};

  Flags unmatchable;
  for (size_t index = 0; index < keys_.size(); ++index) {
    if (keys_[index].nulls_match) continue;
    unmatchable = either_null(unmatchable, probe_keys.column(index).nulls());
  }
  if (unmatchable.empty()) return table_.find(probe_keys);
  const Selection rows = rows_without_flag(unmatchable.data(), count);
  const Matches matches = table_.find(keep_rows(probe_keys, rows));
  return {keep_rows(rows, matches.rows), matches.ids};
}

Selection JoinTable::rows_of_keys(const Selection& keys) const {
  return rows_.empty() ? keys : gather(rows_.data(), keys);
}

// A counting sort, filled from the back so that each key's rows keep their order.
void JoinTable::group_rows() {
  if (is_unique()) return;
  starts_ = Selection(key_count_ + 1, 0);
  for (const uint32_t key : key_of_row_) ++starts_[key];
  for (size_t key = 1; key <= key_count_; ++key) starts_[key] += starts_[key - 1];
  rows_ = Selection(key_of_row_.size());
  for (size_t row = rows_.size(); row-- > 0;) {
    rows_[--starts_[key_of_row_[row]]] = static_cast<uint32_t>(row);
  }
}

RowPairs PairCursor::next() {
  if (done()) return {};
  if (table_->is_unique()) {
    position_ = matches_.rows.size();
    return {matches_.rows, table_->rows_of_keys(matches_.ids)};
  }
  RowPairs pairs{Selection(kBatchRows), Selection(kBatchRows)};
  size_t count = 0;
  while (!done()) {
    const auto partners = table_->rows_of_key(matches_.ids[position_]).subspan(partners_given_);
    const size_t taken = std::min(partners.size(), kBatchRows - count);
    copy_partners(current_row(), partners.first(taken), &pairs.probe[count], &pairs.build[count]);
    count += taken;
    if (taken < partners.size()) {
      partners_given_ += taken;
      break;
    }
    skip_current_row();
  }
  pairs.probe.shrink(count);
  pairs.build.shrink(count);
  return pairs;
}

void PairCursor::skip_current_row() {
  ++position_;
  partners_given_ = 0;
}

}  // namespace ampsim::amp
