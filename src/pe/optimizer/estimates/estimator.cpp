#include "pe/optimizer/estimates/estimator.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/row_hash.hpp"
#include "expr/analysis.hpp"
#include "pe/catalog/table.hpp"
#include "pe/optimizer/estimates/selectivity.hpp"

namespace ampsim::pe::optimizer {
namespace {

// With nothing known of the keys, a tenth of the rows are taken to start a group.
constexpr double kGuessedGroupShare = 0.1;

const ColumnStatistics* statistics_on(const Table& table, std::vector<uint32_t> positions) {
  std::ranges::sort(positions);
  const auto found = std::ranges::find(table.statistics, positions, &ColumnStatistics::columns);
  return found == table.statistics.end() ? nullptr : &*found;
}

bool covers_unique_index(const Table& table, const std::vector<uint32_t>& positions) {
  return table.unique_primary_index && std::ranges::all_of(table.primary_index, [&](uint32_t key) {
           return std::ranges::find(positions, key) != positions.end();
         });
}

ColumnProfile stored_profile(const logical::TableScan& scan, uint32_t position, double rows) {
  const Table& table = *scan.table;
  ColumnProfile profile{
      .distinct = rows,
      .distinct_is_guess = !covers_unique_index(table, {position}),
      .nullable = position < table.columns.size() && table.columns[position].nullable,
      .scan = &scan,
      .position = position,
      .table_rows = rows,
      .statistics = statistics_on(table, {position})};
  if (const ColumnStatistics* statistics = profile.statistics) {
    const double seen = std::max<double>(statistics->rows, 1);
    profile.distinct = std::max<double>(statistics->distinct_values, 1);
    profile.distinct_is_guess = false;
    profile.null_share = statistics->null_rows / seen;
    if (!statistics->frequent_values.empty()) {
      profile.top_share = statistics->frequent_values.front().rows / seen;
    }
  }
  return profile;
}

}  // namespace

// Teradata samples one AMP, chosen by the table, and takes all others to be like it.
double Estimator::sampled_rows(const Table& table) const {
  const uint32_t amp = amp_of(hash_text(table.name) >> 32, amp_count_);
  uint64_t rows = 0;
  for (const plans::Segment& segment : table.segments)
    rows += segment.amp == amp ? segment.rows : 0;
  return std::max<double>(rows, 1) * amp_count_;
}

Size Estimator::scan(const logical::TableScan& scan) {
  const Table& table = *scan.table;
  Size size{1, Confidence::High};
  for (const ColumnStatistics& statistics : table.statistics) {
    size.rows = std::max<double>(size.rows, statistics.rows);
  }
  if (table.statistics.empty()) size = {sampled_rows(table), Confidence::Low};
  for (size_t index = 0; index < scan.columns.size(); ++index) {
    define(scan.columns[index].id, stored_profile(scan, scan.positions[index], size.rows));
  }
  return size;
}

Size Estimator::generate(const logical::Generate& generate) {
  const bool is_series = std::holds_alternative<plans::SeriesScan>(generate.source);
  const bool is_file = std::holds_alternative<plans::FileScan>(generate.source);
  const double rows = std::max(generate.rows, 1.0);
  for (const logical::Column& column : generate.columns) {
    define(column.id, {.distinct = rows, .distinct_is_guess = !is_series, .nullable = !is_series});
  }
  return {rows, is_file ? Confidence::Low : Confidence::High};
}

Size Estimator::filter(Size input, const Conditions& conditions) {
  const Selectivity selectivity = estimate_selectivity(conditions, *this);
  for (const auto& [column, share] : selectivity.share_by_column) {
    const auto found = profiles_.find(column);
    if (found == profiles_.end() || found->second.distinct_is_guess) continue;
    found->second.distinct = std::max(found->second.distinct * share, 1.0);
  }
  for (const Expression& condition : conditions) {
    for (const ColumnId column : expr::columns_of(condition)) {
      const auto found = profiles_.find(column);
      if (found == profiles_.end()) continue;
      if (!expr::rejects_null(condition, [&](ColumnId id) { return id == column; })) continue;
      found->second.nullable = false;
      found->second.null_share = 0;
    }
  }
  return {std::max(input.rows * selectivity.share, 1.0),
          std::min(input.confidence, selectivity.confidence)};
}

Size Estimator::group(Size input, std::span<const Expression> keys) const {
  if (keys.empty()) return {};
  const double distinct = distinct_values(pointers_to(keys));
  if (std::ranges::any_of(keys, [&](const auto& key) { return profile(key).distinct_is_guess; })) {
    return {std::max(std::min(distinct, input.rows * kGuessedGroupShare), 1.0), Confidence::None};
  }
  return {std::min(distinct, input.rows), input.confidence};
}

ColumnProfile Estimator::profile(const Expression& expression) const {
  if (expression.is_constant()) {
    return {.distinct_is_guess = false, .nullable = expression.value.is_null(), .top_share = 1};
  }
  if (expression.is_column()) {
    const auto found = profiles_.find(expression.column);
    return found == profiles_.end() ? ColumnProfile{.distinct = HUGE_VAL} : found->second;
  }
  ColumnProfile derived{.distinct = expr::is_volatile(expression) ? HUGE_VAL : 1};
  for (const ColumnId column : expr::columns_of(expression)) {
    const auto found = profiles_.find(column);
    derived.distinct *= found == profiles_.end() ? HUGE_VAL : found->second.distinct;
  }
  return derived;
}

// Columns of one table depend on each other: together they have no more values than it has rows.
double Estimator::distinct_values(std::span<const Expression* const> keys) const {
  struct TableKeys {
    std::vector<uint32_t> positions;
    double distinct = 1;
  };
  std::map<const logical::TableScan*, TableKeys> tables;
  double distinct = 1;
  for (const Expression* key : keys) {
    const ColumnProfile column = profile(*key);
    if (column.scan == nullptr) {
      distinct *= column.distinct;
      continue;
    }
    TableKeys& table = tables[column.scan];
    table.positions.push_back(column.position);
    table.distinct = std::min(table.distinct * column.distinct, column.table_rows);
  }
  for (const auto& [scan, table] : tables) {
    const ColumnStatistics* together = statistics_on(*scan->table, table.positions);
    distinct *= together == nullptr
                    ? table.distinct
                    : std::clamp<double>(together->distinct_values, 1, table.distinct);
  }
  return distinct;
}

double Estimator::busiest_share(std::span<const Expression* const> keys, bool with_nulls) const {
  // No combination is more frequent than its rarest part.
  double hottest = 1;
  for (const Expression* key : keys) {
    const ColumnProfile column = profile(*key);
    hottest = std::min(hottest, std::max(column.top_share, with_nulls ? column.null_share : 0));
  }
  return hottest + (1 - hottest) * even_share();
}

double expected_bytes(const Type& type) {
  // Text of unknown length is taken to fill a third of its column, and never to be very long.
  const double text = type.is_variable_length() ? std::min(type.length / 3.0 + 1, 100.0) : 0;
  return type.counted_width() + text;
}

std::vector<const Expression*> pointers_to(std::span<const Expression> expressions) {
  std::vector<const Expression*> pointers;
  for (const Expression& expression : expressions) pointers.push_back(&expression);
  return pointers;
}

}  // namespace ampsim::pe::optimizer
