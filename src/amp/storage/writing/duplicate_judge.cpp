#include "amp/storage/writing/duplicate_judge.hpp"

#include "amp/operators/keys/key_equality.hpp"
#include "core/cancellation.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {

DuplicateJudge::DuplicateJudge(const plans::TableSink& table, const Batch& new_rows)
    : table_(table),
      rows_(new_rows),
      source_([&new_rows](uint32_t column, const Selection& rows) {
        return new_rows.column(column).select(rows);
      }),
      dropped_(new_rows.rows(), 0) {
  const std::vector<uint32_t>& key = table.primary_index;
  for (uint32_t column = 0; column < table.types.size(); ++column) {
    if (std::find(key.begin(), key.end(), column) == key.end()) other_columns_.push_back(column);
  }
  // Rows of one hash nearly always agree in the index, so it is compared last.
  if (!table.unique_index) clash_columns_ = std::exchange(other_columns_, {});
  clash_columns_.insert(clash_columns_.end(), key.begin(), key.end());
}

bool DuplicateJudge::judge(const ComparedRows& pairs, const RowSource& earlier) {
  check_cancelled();
  const ComparedRows clashes = equal_pairs(pairs, earlier, clash_columns_);
  if (clashes.empty()) return false;
  if (table_.duplicate_rows != plans::DuplicateRows::Keep) {
    const ComparedRows same = equal_pairs(clashes, earlier, other_columns_);
    for (const uint32_t row : same.later) {
      if (table_.duplicate_rows == plans::DuplicateRows::Fail) {
        fail_on_row(ErrorCode::DuplicateRow, "Duplicate row error", row);
      }
      dropped_[row] = 1;
    }
  }
  for (const uint32_t row : clashes.later) {
    if (dropped_[row] != 0) continue;
    if (table_.is_secondary_index) {
      fail_on_row(ErrorCode::DuplicateSecondaryKey, "Secondary index uniqueness violation", row);
    }
    fail_on_row(ErrorCode::DuplicatePrimaryKey, "Duplicate unique prime key error", row);
  }
  return true;
}

// A column is read only for the pairs that agreed in those before it.
ComparedRows DuplicateJudge::equal_pairs(ComparedRows pairs, const RowSource& earlier,
                                         std::span<const uint32_t> columns) const {
  for (const uint32_t column : columns) {
    if (pairs.empty()) break;
    const size_t count = pairs.later.size();
    const Flags differ =
        differing_keys(Batch(count, {source_(column, pairs.later)}),
                       Batch(count, {earlier(column, pairs.earlier)}), {&table_.types[column], 1});
    const Selection kept = rows_without_flag(differ.data(), count);
    pairs = {gather(pairs.later.data(), kept), gather(pairs.earlier.data(), kept)};
  }
  return pairs;
}

void DuplicateJudge::fail_on_row(ErrorCode code, const char* what, size_t row) const {
  std::string key;
  for (const uint32_t column : table_.primary_index) {
    const Value value = rows_.column(column).value(row);
    key += fmt::format("{}{} = {}", key.empty() ? "" : ", ", table_.column_names[column],
                       expr::to_sql(expr::make_constant(value, table_.types[column])));
  }
  fail(code, "{} in {}: {}.", what, table_.table, key);
}

}  // namespace ampsim::amp
