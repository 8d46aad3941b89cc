#include "amp/operators/sort/sort_by_hash.hpp"

#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/rows.hpp"
#include "amp/operators/sort/entry_sorter.hpp"
#include "amp/operators/sort/row_order.hpp"
#include "core/error.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

constexpr int kRowBits = 32;

// Each row's hash above its number, sorted.
Buffer<uint64_t> sorted_hashes(const Batch& keys) {
  if (keys.rows() >= kNoRow) fail(ErrorCode::LimitExceeded, "One AMP has too many rows to sort.");
  Buffer<uint64_t> entries(keys.rows());
  for (size_t first = 0; first < keys.rows(); first += kBatchRows) {
    const Batch part = keys.slice(first, std::min(kBatchRows, keys.rows() - first));
    const Buffer<uint32_t> hashes = row_hashes(all_columns(part));
    for (size_t row = 0; row < hashes.size(); ++row) {
      entries[first + row] = uint64_t{hashes[row]} << kRowBits | (first + row);
    }
  }
  EntrySorter(kRowBits, EntrySorter::Digits::Hashes).sort({entries.data(), entries.size()});
  return entries;
}

Batch in_hash_order(const Batch& rows, const Batch& keys) {
  const Buffer<uint64_t> entries = sorted_hashes(keys);
  Selection order(entries.size());
  Buffer<int32_t> hashes(entries.size());
  for (size_t place = 0; place < entries.size(); ++place) {
    order[place] = static_cast<uint32_t>(entries[place]);
    hashes[place] = static_cast<int32_t>(entries[place] >> kRowBits) ^ INT32_MIN;
  }
  Batch sorted = rows.select(order);
  sorted.add_column(Vector(hashes));
  return sorted;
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
    rows = in_hash_order(rows, keys_.evaluate(rows));
    if (!partition_) return rows;
    const SortColumn partitions{partition_->evaluate(rows)};
    return rows.select(sort_rows({&partitions, 1}, rows.rows()).rows);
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
