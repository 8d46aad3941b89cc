#include "amp/operators/rows.hpp"
#include "amp/operators/sort/sort.hpp"
#include "amp/operators/sort/sort_by_hash.hpp"
#include "amp/operators/spilling/allowance.hpp"
#include "amp/operators/spilling/run_merge.hpp"
#include "amp/operators/spilling/spilling.hpp"
#include "amp/operators/spilling/streams.hpp"
#include "amp/spool/spool_writer.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::amp {
namespace {

// A row's number in several orders, and the digits of its key.
constexpr size_t kSortBytesPerRow = 32;
// A generous guess, for a TOP that has seen no row yet.
constexpr size_t kGuessedColumnBytes = 64;

// Sorts as many rows as fit at a time, and merges those runs.
class SpillingSort : public DeferredOperator {
 public:
  SpillingSort(const plans::Stage& stage, StageInput input, const StageContext& context)
      : sorted_types_(plans::output_types(stage, input.types)),
        input_(std::move(input)),
        context_(context) {}

 protected:
  virtual OperatorPointer sort(StageInput rows, StageContext& context) const = 0;
  virtual RunOrder order(StageContext& context) const = 0;

 private:
  OperatorPointer start() final {
    Intake intake = take_in(*input_.rows, kSortBytesPerRow, context_);
    if (intake.is_all) {
      input_.rows.reset();
      return sorted(intake);
    }
    std::vector<OperatorPointer> runs;
    SpoolWriter writer(context_.workspace(), SpoolWriter::Place::Disk);
    while (!intake.batches.empty()) {
      writer.add_all(*sorted(intake));
      runs.push_back(read_shares({writer.finish()}));
      intake = take_in(*input_.rows, kSortBytesPerRow, context_.for_part());
    }
    input_.rows.reset();
    return merge_runs(std::move(runs), sorted_types_, order(context_), context_.workspace());
  }

  OperatorPointer sorted(Intake& intake) {
    return sort({replay(std::move(intake.batches)), input_.types}, context_);
  }

  std::vector<Type> sorted_types_;
  StageInput input_;
  StageContext context_;
};

class SpillingKeySort final : public SpillingSort {
 public:
  SpillingKeySort(const plans::Sort& plan, StageInput input, const StageContext& context)
      : SpillingSort({plan}, std::move(input), context), plan_(plan) {}

 private:
  OperatorPointer sort(StageInput rows, StageContext& context) const override {
    return open_sort(plan_, std::move(rows), context);
  }
  RunOrder order(StageContext& context) const override { return RunOrder::by(plan_.keys, context); }

  const plans::Sort& plan_;
};

class SpillingHashSort final : public SpillingSort {
 public:
  SpillingHashSort(const plans::SortByHash& plan, StageInput input, const StageContext& context)
      : SpillingSort({plan}, std::move(input), context), plan_(plan) {}

 private:
  OperatorPointer sort(StageInput rows, StageContext& context) const override {
    return open_sort_by_hash(plan_, std::move(rows), context);
  }

  RunOrder order(StageContext& context) const override {
    RunOrder order = RunOrder::by(plan_.partition ? std::vector{plans::SortKey{*plan_.partition}}
                                                  : std::vector<plans::SortKey>(),
                                  context);
    order.keys.push_back({expr::make_null(kInteger)});
    order.values_of = [partition_of = order.values_of](const Batch& rows) {
      Batch values = partition_of(rows);
      values.add_column(rows, rows.width() - 1);
      return values;
    };
    return order;
  }

  const plans::SortByHash& plan_;
};

// Such a sort holds at most twice its limit, however many rows it is given.
bool is_small_top(const plans::Sort& sort, size_t width, const StageContext& context) {
  if (!sort.limit) return false;
  const uint64_t bytes_per_row = 2 * (kSortBytesPerRow + width * kGuessedColumnBytes);
  return *sort.limit <=
         std::max<uint64_t>(kBatchRows, context.workspace().operator_share() / bytes_per_row);
}

}  // namespace

OperatorPointer open_spilling_sort(const plans::Sort& sort, StageInput input,
                                   StageContext& context) {
  if (sort.keys.empty() || is_small_top(sort, input.types.size(), context)) {
    return open_sort(sort, std::move(input), context);
  }
  const auto is_volatile = [](const plans::SortKey& key) { return expr::is_volatile(key.value); };
  if (std::any_of(sort.keys.begin(), sort.keys.end(), is_volatile)) {
    return open_sort(sort, set_aside(std::move(input), context.workspace()), context);
  }
  return first_rows(std::make_unique<SpillingKeySort>(sort, std::move(input), context), sort.limit);
}

// The merge join that follows works its keys out again, so they are never volatile.
OperatorPointer open_spilling_sort_by_hash(const plans::SortByHash& sort, StageInput input,
                                           StageContext& context) {
  return std::make_unique<SpillingHashSort>(sort, std::move(input), context);
}

}  // namespace ampsim::amp
