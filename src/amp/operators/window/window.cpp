#include "amp/operators/window/window.hpp"

#include "amp/operators/aggregate/aggregator.hpp"
#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/keys/key_table.hpp"
#include "amp/operators/sort/row_order.hpp"
#include "amp/operators/window/frames.hpp"
#include "core/cancellation.hpp"

namespace ampsim::amp {
namespace {

using plans::WindowCall;
using plans::WindowFunction;

bool is_ranking(const WindowCall& call) {
  return call.function == WindowFunction::RowNumber || call.function == WindowFunction::Rank ||
         call.function == WindowFunction::DenseRank;
}

bool has_argument(const WindowCall& call) {
  return call.function == WindowFunction::Aggregate
             ? call.aggregate.function != plans::AggregateFunction::CountRows
             : !is_ranking(call);
}

std::vector<plans::AggregateCall> partition_aggregates(const plans::Window& window) {
  std::vector<plans::AggregateCall> calls;
  for (const WindowCall& call : window.calls) {
    if (covers_partition(call)) calls.push_back(call.aggregate);
  }
  return calls;
}

// Where each partition starts once the rows are sorted by partition number, then where all end.
Selection partition_bounds(const Grouping& partitions) {
  GrowingBuffer<int64_t> sizes;
  count_group_rows(partitions, sizes);
  Selection bounds(sizes.size() + 1, 0);
  for (size_t partition = 0; partition < sizes.size(); ++partition) {
    bounds[partition + 1] = bounds[partition] + static_cast<uint32_t>(sizes[partition]);
  }
  return bounds;
}

Vector rank_rows(WindowFunction function, const Flags& differs, const Selection& bounds) {
  Buffer<int64_t> ranks(differs.size());
  for (size_t partition = 0; partition + 1 < bounds.size(); ++partition) {
    const int64_t first = bounds[partition];
    int64_t rank = 0;
    for (int64_t row = first; row < bounds[partition + 1]; ++row) {
      const int64_t next = function == WindowFunction::DenseRank ? rank + 1 : row - first + 1;
      ranks[row] = rank = function == WindowFunction::RowNumber || differs[row] != 0 ? next : rank;
    }
  }
  return Vector(ranks).narrowed();
}

class WindowOperator final : public BlockingOperator {
 public:
  WindowOperator(const plans::Window& window, StageInput input, StageContext& context)
      : window_(window),
        input_(std::move(input)),
        partition_keys_(make_projection(window.partition, context)),
        aggregator_(partition_aggregates(window), context),
        context_(context) {
    for (const plans::SortKey& key : window.order) order_keys_.add(key.value, context);
    for (const WindowCall& call : window.calls) {
      if (has_argument(call) && !covers_partition(call)) {
        frame_arguments_.add(call.aggregate.argument, context);
      }
    }
  }

 private:
  Batch compute() override {
    Batch rows = input_.read_all();
    input_.rows.reset();
    if (rows.rows() == 0) return rows;
    const Grouping partitions = number_partitions(rows);
    const Batch totals = aggregator_.finish(partitions.group_count);
    if (totals.width() < window_.calls.size()) return with_ordered_calls(rows, partitions, totals);
    rows.add_columns(totals.select(partitions.group_of_row));
    return rows;
  }

  // Also feeds the aggregates over whole partitions.
  Grouping number_partitions(const Batch& rows) {
    Grouping partitions{rows.rows(), 1, Selection(rows.rows(), 0)};
    KeyTable table(partition_keys_.types(), context_.guessed_keys());
    for (size_t first = 0; first < rows.rows(); first += kBatchRows) {
      check_cancelled();
      const Batch batch = rows.slice(first, std::min(kBatchRows, rows.rows() - first));
      Selection numbers = partitions.group_of_row.slice(first, batch.rows());
      if (!window_.partition.empty()) {
        const Selection ids = table.insert(partition_keys_.evaluate(batch));
        std::copy(ids.begin(), ids.end(), numbers.begin());
        partitions.group_count = table.size();
      }
      aggregator_.add(batch, {batch.rows(), partitions.group_count, numbers});
    }
    context_.note_keys(table.size());
    return partitions;
  }

  Batch with_ordered_calls(const Batch& rows, const Grouping& partitions, const Batch& totals) {
    std::vector<SortColumn> columns = sort_columns(window_.order, order_keys_.evaluate(rows));
    columns.insert(columns.begin(), {Vector(partitions.group_of_row)});
    const RowOrder order = sort_rows(columns, rows.rows());
    const Selection bounds = partition_bounds(partitions);
    const Batch arguments = frame_arguments_.evaluate(rows).select(order.rows);
    const Batch row_totals =
        totals.width() == 0 ? totals
                            : totals.select(gather(partitions.group_of_row.data(), order.rows));

    Batch output = rows.select(order.rows);
    size_t next_total = 0;
    size_t next_argument = 0;
    for (const WindowCall& call : window_.calls) {
      check_cancelled();
      if (covers_partition(call)) {
        output.add_column(row_totals, next_total++);
      } else if (is_ranking(call)) {
        output.add_column(rank_rows(call.function, order.differs, bounds));
      } else {
        const Vector argument = has_argument(call) ? arguments.column(next_argument++) : Vector();
        output.add_column(evaluate_frames(call, argument, bounds));
      }
    }
    return output;
  }

  const plans::Window& window_;
  StageInput input_;
  Projection partition_keys_;
  Projection order_keys_;
  Projection frame_arguments_;
  Aggregator aggregator_;
  StageContext context_;
};

}  // namespace

OperatorPointer open_window(const plans::Window& window, StageInput input, StageContext& context) {
  return std::make_unique<WindowOperator>(window, std::move(input), context);
}

}  // namespace ampsim::amp
