#include "pe/optimizer/joins/stored_table.hpp"

#include <algorithm>

#include "core/counted_size.hpp"
#include "expr/analysis.hpp"
#include "expr/partitioning.hpp"
#include "pe/catalog/table.hpp"
#include "pe/optimizer/access/partition_elimination.hpp"
#include "pe/optimizer/joins/costs.hpp"

namespace ampsim::pe::optimizer {

Expression StoredTable::partition_number() const {
  Expression number = levels.front().number;
  for (const logical::PartitionLevel& level : levels.subspan(1)) {
    number = expr::make_combined_number(std::move(number), level.number, level.count);
  }
  return number;
}

plans::PartitionLevelShape StoredTable::shape_of(size_t level) const {
  int64_t stride = 1;
  for (const logical::PartitionLevel& inner : levels.subspan(level + 1)) stride *= inner.count;
  return {stride, levels[level].count};
}

std::optional<StoredTable> stored_table(const logical::Node& node, const Stream& stream,
                                        const Estimator& estimator) {
  const auto* source = std::get_if<plans::TableScan>(&stream.pipeline.source);
  if (source == nullptr || source->lookup || !stream.is_plain_scan()) return std::nullopt;
  const logical::Node* leaf = &node;
  for (; leaf->inputs.size() == 1; leaf = &leaf->inputs.front()) {
    // A table may be read more than once, and must then give the same rows.
    const auto is_volatile = [](const Expression* each) { return expr::is_volatile(*each); };
    if (std::ranges::any_of(logical::expressions_of(*leaf), is_volatile)) return std::nullopt;
  }
  const auto* scan = std::get_if<logical::TableScan>(&leaf->operation);
  if (scan == nullptr || scan->table->primary_index.empty() || source->row_hash ||
      source->segments != scan->table->segments) {
    return std::nullopt;
  }

  const PartitionsRead read = partitions_read(*scan->table, *source);
  StoredTable table{scan->partition_levels, std::max<double>(read.count, 1)};
  const double share_read = stream.placement.busiest_share * read.share;
  double row_bytes = kRowOverheadBytes;
  for (const TableColumn& column : scan->table->columns) row_bytes += expected_bytes(column.type);
  const double rows = estimator.profile(scan->columns.front().reference()).table_rows;
  table.scan_cost = rows * share_read * (cost::kScanRow + row_bytes * cost::kScanByte);
  return table;
}

}  // namespace ampsim::pe::optimizer
