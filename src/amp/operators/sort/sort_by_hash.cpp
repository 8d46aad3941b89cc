#include "amp/operators/sort/sort_by_hash.hpp"

#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/rows.hpp"
#include "amp/operators/sort/row_order.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

// The row hashes, less 2^31 so that they keep their order as signed numbers.
Vector signed_row_hashes(const Batch& keys) {
  Buffer<int32_t> hashes(keys.rows());
  for (size_t first = 0; first < keys.rows(); first += kBatchRows) {
    const Batch part = keys.slice(first, std::min(kBatchRows, keys.rows() - first));
    const Buffer<uint32_t> part_hashes = row_hashes(all_columns(part));
    std::transform(part_hashes.begin(), part_hashes.end(), &hashes[first],
                   [](uint32_t hash) { return static_cast<int32_t>(hash) ^ INT32_MIN; });
  }
  return Vector(hashes);
}

class SortByHashOperator final : public BlockingOperator {
 public:
  SortByHashOperator(const plans::SortByHash& sort, StageInput input, StageContext& context)
      : input_(std::move(input)), keys_(make_projection(sort.keys, context)) {
    if (sort.partition) partition_ = expr::compile(*sort.partition, context.next_seed());
  }

 private:
  Batch compute() override {
    Batch rows = input_.read_all();
    input_.rows.reset();
    if (rows.rows() == 0) return rows;
    std::vector<SortColumn> columns;
    if (partition_) columns.push_back({partition_->evaluate(rows)});
    columns.push_back({signed_row_hashes(keys_.evaluate(rows))});
    return rows.select(sort_rows(columns, rows.rows()).rows);
  }

  StageInput input_;
  Projection keys_;
  std::unique_ptr<expr::Evaluator> partition_;
};

}  // namespace

OperatorPointer open_sort_by_hash(const plans::SortByHash& sort, StageInput input,
                                  StageContext& context) {
  return std::make_unique<SortByHashOperator>(sort, std::move(input), context);
}

}  // namespace ampsim::amp
