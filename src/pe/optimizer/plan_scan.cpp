#include "pe/optimizer/plan_scan.hpp"

#include <algorithm>

#include "core/row_hash.hpp"
#include "expr/analysis.hpp"
#include "pe/catalog/table.hpp"
#include "pe/optimizer/access/column_bounds.hpp"
#include "pe/optimizer/access/partition_elimination.hpp"
#include "pe/optimizer/estimates/partition_sizes.hpp"
#include "pe/optimizer/estimates/selectivity.hpp"

namespace ampsim::pe::optimizer {
namespace {

std::vector<Expression> primary_index_of(const logical::TableScan& scan) {
  std::vector<Expression> key;
  for (const logical::Column& column : columns_at(scan, scan.table->primary_index)) {
    key.push_back(column.reference());
  }
  return key;
}

std::optional<uint32_t> lookup_hash(const std::vector<Expression>& key,
                                    const Conditions& conditions) {
  std::vector<Expression> values;
  for (const Expression& column : key) {
    const Expression* value = constant_equal_to(column, conditions);
    if (value == nullptr) return std::nullopt;
    values.push_back(*value);
  }
  return values.empty() ? std::nullopt : std::optional(constant_row_hash(values));
}

// One is kept in any case, since finding nothing in it costs a block too.
void keep_segments_with(uint32_t hash, std::vector<plans::Segment>& segments) {
  if (segments.empty()) return;
  const plans::Segment first = segments.front();
  std::erase_if(segments, [&](const plans::Segment& each) { return !each.hashes.holds(hash); });
  if (segments.empty()) segments.push_back(first);
}

bool tests_text(const Expression& expression) {
  return expression.type.representation() == Representation::Text ||
         std::ranges::any_of(expression.arguments, tests_text);
}

// Those that discard most for their cost go first. Those that can fail stay last and in the order
// written, behind whatever guards them.
Conditions in_testing_order(Conditions conditions, const Estimator& estimator) {
  constexpr double kTextCost = 3;
  if (conditions.size() < 2) return conditions;
  std::vector<std::pair<double, size_t>> ranks;
  for (const Expression& condition : conditions) {
    const double discarded = 1 - estimate_selectivity(std::span(&condition, 1), estimator).share;
    const double worth = discarded / (tests_text(condition) ? kTextCost : 1);
    ranks.emplace_back(expr::can_fail(condition) ? 1 : -worth, ranks.size());
  }
  std::ranges::sort(ranks);
  Conditions ordered;
  for (const auto& [rank, index] : ranks) ordered.push_back(std::move(conditions[index]));
  return ordered;
}

}  // namespace

std::vector<logical::Column> columns_at(const logical::TableScan& scan,
                                        const std::vector<uint32_t>& positions) {
  std::vector<logical::Column> columns;
  for (const uint32_t position : positions) {
    const auto found = std::ranges::find(scan.positions, position);
    if (found == scan.positions.end()) return {};
    columns.push_back(scan.columns[found - scan.positions.begin()]);
  }
  return columns;
}

const Expression* constant_equal_to(const Expression& column, const Conditions& conditions) {
  for (const Expression& condition : conditions) {
    if (!condition.is_call("=")) continue;
    for (const size_t side : {0, 1}) {
      const Expression& tested = condition.arguments[side];
      const Expression& other = condition.arguments[1 - side];
      if (tested.is_column() && tested.column == column.column && other.is_constant())
        return &other;
    }
  }
  return nullptr;
}

uint32_t constant_row_hash(std::span<const Expression> key) {
  std::vector<Vector> values;
  for (const Expression& constant : key) {
    values.push_back(Vector::repeat(constant.value, constant.type.representation(), 1));
  }
  return row_hashes(values)[0];
}

Stream plan_scan(const logical::TableScan& scan, Conditions conditions, const ColumnSet& needed,
                 Estimator& estimator, const Settings& settings) {
  const Table& table = *scan.table;
  Stream stream{.size = estimator.scan(scan)};
  plans::TableScan source{.table = table.name, .segments = table.segments};
  if (!table.database.empty()) source.table = table.database + "." + source.table;
  if (!scan.alias.empty()) source.table += " as " + scan.alias;
  for (size_t index = 0; index < scan.columns.size(); ++index) {
    if (!needed.contains(scan.columns[index].id)) continue;
    stream.columns.push_back(scan.columns[index]);
    source.columns.push_back(scan.positions[index]);
  }
  source.types = types_of(stream.columns);

  const std::vector<Expression> key = primary_index_of(scan);
  const std::vector<const Expression*> pointers = pointers_to(key);
  stream.placement = key.empty()
                         ? Placement{.busiest_share = estimator.even_share()}
                         : Placement::hashed_on(pointers, estimator.busiest_share(pointers, true));
  source.row_hash = lookup_hash(key, conditions);
  stream.is_stored_by_hash = !key.empty() && table.partitioning.empty();
  source.partitions = partitions_to_read(scan, conditions);
  if (settings.block_skipping) source.bounds = column_bounds(scan, conditions);
  conditions = in_testing_order(std::move(conditions), estimator);
  stream.size = filter_partitions(scan, source.partitions, stream.size, conditions, estimator);
  if (source.row_hash) {
    const uint32_t amp = amp_of(*source.row_hash, estimator.amp_count());
    stream.placement.only_amp = amp;
    stream.placement.busiest_share = 1;
    std::erase_if(source.segments, [&](const plans::Segment& each) { return each.amp != amp; });
    // Row ids count segments, and a lookup is charged for every partition.
    if (stream.is_stored_by_hash &&
        std::ranges::find(source.columns, plans::kRowIdColumn) == source.columns.end()) {
      keep_segments_with(*source.row_hash, source.segments);
    }
    source.unique_index = table.unique_primary_index;
    if (source.unique_index) stream.size = {};
    for (const logical::Column& column : stream.columns) {
      ColumnProfile profile = estimator.profile(column.reference());
      profile.read_on_amp = amp;
      estimator.define(column.id, profile);
    }
  }
  stream.pipeline.source = std::move(source);
  stream.filter(std::move(conditions));
  return stream;
}

}  // namespace ampsim::pe::optimizer
