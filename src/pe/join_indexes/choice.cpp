#include <map>

#include "core/counted_size.hpp"
#include "pe/join_indexes/substitution.hpp"
#include "pe/optimizer/access/partition_elimination.hpp"
#include "pe/optimizer/optimizer.hpp"
#include "pe/statements/context.hpp"

// Whether a join index pays is found by planning the query with it and without.
namespace ampsim::pe::join_indexes {
namespace {

double share_of_partitions(const plans::TableScan& scan, const StatementContext& context) {
  if (!scan.partitions) return 1;
  for (const TablePointer& table : context.catalog().tables()) {
    if (table->segments == scan.segments) return optimizer::partitions_read(*table, scan).share;
  }
  return 1;
}

double bytes_read(const plans::TableScan& scan, const StatementContext& context) {
  if (scan.row_hash || scan.secondary_index != 0) return kBlockBytes;
  double bytes = 0;
  for (const plans::Segment& segment : scan.segments) bytes += segment.counted_bytes;
  // However small the table, a scan costs each AMP a block.
  return bytes * share_of_partitions(scan, context) + kBlockBytes * context.amp_count();
}

double bytes_read(const plans::Pipeline& pipeline, const StatementContext& context) {
  const auto* scan = std::get_if<plans::TableScan>(&pipeline.source);
  double bytes = scan == nullptr ? 0 : bytes_read(*scan, context);
  for (const plans::Stage& stage : pipeline.stages) {
    if (const auto* join = std::get_if<plans::Join>(&stage.operation)) {
      bytes += bytes_read(join->build, context);
    }
  }
  return bytes;
}

// The counted bytes that the plan reads from tables, writes to spools and reads back, and moves.
double cost_of(logical::Answer answer, const logical::ColumnMaker& ids,
               const StatementContext& context) {
  logical::Request request{.columns = ids};
  request.outputs.emplace_back(std::move(answer));
  double bytes = 0;
  for (const plans::Step& step :
       optimizer::optimize(std::move(request), context.settings, context.amp_count(), 0)) {
    bytes += bytes_read(step.pipeline, context);
    // The answer is the same either way, though its two estimates need not be.
    if (const auto* spool = std::get_if<plans::SpoolSink>(&step.sink)) {
      bytes += step.estimate.bytes * (spool->movement == plans::Movement::Local ? 2 : 3);
    }
  }
  return bytes;
}

void find_indexes(const logical::Node& node, const StatementContext& context,
                  std::map<std::string, JoinIndex>& found) {
  for (const logical::Node& input : node.inputs) find_indexes(input, context, found);
  const auto* scan = std::get_if<logical::TableScan>(&node.operation);
  if (scan == nullptr) return;
  for (JoinIndex& index : join_indexes_of(*scan->table, context)) {
    const std::string name = index.table->full_name();
    found.emplace(name, std::move(index));
  }
}

}  // namespace

void use_join_indexes(logical::Answer& answer, logical::ColumnMaker& ids,
                      const StatementContext& context) {
  std::map<std::string, JoinIndex> indexes;
  // Looking at an index is no use of its other tables, as far as the query log goes.
  const size_t named = context.named_objects().size();
  find_indexes(answer.query.root, context, indexes);
  context.forget_named_objects(named);
  std::optional<double> best_cost;
  // Each round takes the index that helps most. What it replaces is then gone for the others.
  while (!indexes.empty()) {
    logical::Answer best;
    TablePointer best_index;
    for (const auto& [name, index] : indexes) {
      logical::Answer candidate = answer;
      if (!substitute_index(candidate, index, ids)) continue;
      if (!best_cost) best_cost = cost_of(answer, ids, context);
      const double cost = cost_of(candidate, ids, context);
      if (cost >= *best_cost) continue;
      best_cost = cost;
      best = std::move(candidate);
      best_index = index.table;
    }
    if (!best_index) return;
    answer = std::move(best);
    context.note_use_of(best_index);
  }
}

logical::Query with_join_indexes(logical::Query query, logical::ColumnMaker& ids,
                                 const StatementContext& context) {
  logical::Answer answer{std::move(query)};
  use_join_indexes(answer, ids, context);
  return std::move(answer.query);
}

}  // namespace ampsim::pe::join_indexes
