#include "pe/optimizer/joins/stored_table.hpp"

#include "core/counted_size.hpp"
#include "expr/build.hpp"
#include "pe/catalog/table.hpp"
#include "pe/optimizer/access/partition_elimination.hpp"
#include "pe/optimizer/joins/costs.hpp"

namespace ampsim::pe::optimizer {

Expression StoredTable::partition_number() const {
  Expression number = expr::make_cast(levels.front().number, kBigInt);
  for (const logical::PartitionLevel& level : levels.subspan(1)) {
    Expression earlier = expr::make_call("-", {std::move(number), expr::make_integer(1)});
    earlier = expr::make_call("*", {std::move(earlier), expr::make_integer(level.count)});
    number = expr::make_call("+", {std::move(earlier), level.number});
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
  while (leaf->inputs.size() == 1) leaf = &leaf->inputs.front();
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
