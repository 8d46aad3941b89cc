#include "pe/optimizer/estimates/estimator.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "expr/analysis.hpp"
#include "pe/catalog/table.hpp"
#include "pe/optimizer/estimates/selectivity.hpp"
#include "pe/optimizer/estimates/table_estimates.hpp"

namespace ampsim::pe::optimizer {
namespace {

// With nothing known of the keys, a tenth of the rows are taken to start a group.
constexpr double kGuessedGroupShare = 0.1;

void apply_statistics(const ColumnStatistics& statistics, ColumnProfile& profile) {
  const double seen = std::max<double>(statistics.rows, 1);
  profile.statistics = &statistics;
  profile.distinct = std::max<double>(statistics.distinct_values, 1);
  profile.distinct_is_guess = false;
  profile.null_share = statistics.null_rows / seen;
  if (!statistics.frequent_values.empty()) {
    profile.top_share = statistics.frequent_values.front().rows / seen;
  }
}

ColumnProfile stored_profile(const logical::TableScan& scan, uint32_t position,
                             const TableEstimates& estimates) {
  const Table& table = *scan.table;
  const std::optional<double> distinct = estimates.distinct_values({position});
  ColumnProfile profile{
      .distinct = distinct.value_or(estimates.rows()),
      .distinct_is_guess = !distinct,
      .nullable = position < table.columns.size() && table.columns[position].nullable,
      .scan = &scan,
      .position = position,
      .table_rows = estimates.rows(),
      .table = &estimates};
  if (const ColumnStatistics* statistics = estimates.statistics_on({position})) {
    apply_statistics(*statistics, profile);
  }
  return profile;
}

// Keys that are columns of one scan.
struct TableKeys {
  const TableEstimates* table = nullptr;
  std::vector<uint32_t> positions;
  double distinct = 1;  // If they were independent, but at most the table's rows.
  bool has_guess = false;
  bool is_grouped = false;
};

// Any other key is a group of its own.
std::vector<TableKeys> by_table(std::span<const Expression* const> keys,
                                const Estimator& estimator) {
  std::vector<TableKeys> groups;
  std::map<const logical::TableScan*, size_t> group_of;
  for (const Expression* key : keys) {
    const ColumnProfile column = estimator.profile(*key);
    if (column.scan == nullptr) {
      groups.push_back({.distinct = column.distinct, .has_guess = column.distinct_is_guess});
      continue;
    }
    const auto [entry, is_new] = group_of.emplace(column.scan, groups.size());
    TableKeys& group = is_new ? groups.emplace_back() : groups[entry->second];
    group.table = column.table;
    group.is_grouped = group.is_grouped || column.is_grouped;
    group.positions.push_back(column.position);
    group.distinct = std::min(group.distinct * column.distinct, column.table_rows);
    group.has_guess = group.has_guess || column.distinct_is_guess;
  }
  for (TableKeys& group : groups) {
    if (group.table == nullptr) continue;
    if (const std::optional<double> together = group.table->distinct_values(group.positions)) {
      group.distinct = std::min(*together, group.distinct);
      group.has_guess = false;
    }
  }
  return groups;
}

}  // namespace

void ColumnProfile::forget_frequencies() {
  null_share = top_share = 0;
  statistics = nullptr;
  is_grouped = true;
}

const TableEstimates& Estimator::estimates_of(const std::shared_ptr<const Table>& table) {
  std::shared_ptr<const TableEstimates>& estimates = tables_[table.get()];
  if (estimates) return *estimates;
  estimates = std::make_shared<TableEstimates>(table, amp_count_, extrapolates_);
  if (estimates->is_extrapolated()) unreported_.push_back(table->full_name());
  return *estimates;
}

void Estimator::define_subjects(const logical::TableScan& scan, const TableEstimates& table) {
  auto subjects = scan.statistics_subjects.begin();
  for (const ColumnStatistics& statistics : table.statistics()) {
    if (statistics.expressions.empty() || subjects == scan.statistics_subjects.end()) continue;
    const std::vector<Expression>& parts = *subjects++;
    if (parts.size() > 1 || !table.is_usable(statistics)) continue;
    // PARTITION is a hidden column, under a cast that changes no value.
    const bool is_cast = parts[0].is_call("cast") && parts[0].type.is_integer();
    const Expression& bare = is_cast ? parts[0].arguments[0] : parts[0];
    if (bare.is_column() && profiles_.at(bare.column).position == plans::kPartitionColumn) {
      apply_statistics(statistics, profiles_.at(bare.column));
    }
    ColumnProfile profile{.table_rows = table.rows()};
    apply_statistics(statistics, profile);
    if (parts[0].kind == Expression::Kind::Call) subjects_.emplace_back(parts[0], profile);
  }
}

Size Estimator::scan(const logical::TableScan& scan) {
  const TableEstimates& table = estimates_of(scan.table);
  for (size_t index = 0; index < scan.columns.size(); ++index) {
    define(scan.columns[index].id, stored_profile(scan, scan.positions[index], table));
  }
  define_subjects(scan, table);
  return {table.rows(), table.has_counted_rows() ? Confidence::High : Confidence::Low};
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
    found->second.kept_share *= share;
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
  const std::vector<const Expression*> pointers = pointers_to(keys);
  const double distinct = distinct_values(pointers);
  if (std::ranges::any_of(by_table(pointers, *this), &TableKeys::has_guess)) {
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
  for (const auto& [subject, counted] : subjects_) {
    if (subject == expression) return counted;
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
  double distinct = 1;
  for (const TableKeys& group : by_table(keys, *this)) distinct *= group.distinct;
  return distinct;
}

double Estimator::busiest_share(std::span<const Expression* const> keys, bool with_nulls) const {
  // No combination is more frequent than its rarest part.
  double hottest = 1;
  for (const Expression* key : keys) {
    const ColumnProfile column = profile(*key);
    hottest = std::min(hottest, std::max(column.top_share, with_nulls ? column.null_share : 0));
  }
  const std::vector<TableKeys> groups = by_table(keys, *this);
  if (keys.size() > 1 && groups.size() == 1 && groups[0].table != nullptr &&
      !groups[0].is_grouped) {
    if (const ColumnStatistics* together = groups[0].table->statistics_on(groups[0].positions)) {
      ColumnProfile combination;
      apply_statistics(*together, combination);
      hottest = std::max(combination.top_share,
                         with_nulls ? std::min(hottest, combination.null_share) : 0);
    }
  }
  // Rows with few values reach no more AMPs than that.
  const bool is_known = std::ranges::none_of(groups, &TableKeys::has_guess);
  return std::max(hottest + (1 - hottest) * even_share(), is_known ? 1 / distinct_values(keys) : 0);
}

double expected_bytes(const Type& type) {
  // Text of unknown length is taken to fill a third of its column, and never to be very long.
  const double text = type.is_variable_length() ? std::min(type.length / 3.0 + 1, 100.0) : 0;
  return type.counted_width() + text;
}

// A text's offset and its bytes lie apart from its slot.
double cache_lines_of(std::span<const Expression* const> keys) {
  const bool has_text = std::ranges::any_of(keys, [](const Expression* key) {
    return key->type.representation() == Representation::Text;
  });
  return has_text ? 3 : 1;
}

std::vector<const Expression*> pointers_to(std::span<const Expression> expressions) {
  std::vector<const Expression*> pointers;
  for (const Expression& expression : expressions) pointers.push_back(&expression);
  return pointers;
}

}  // namespace ampsim::pe::optimizer
