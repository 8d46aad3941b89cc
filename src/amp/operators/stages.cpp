#include "amp/operators/stages.hpp"

#include "amp/operators/aggregate/aggregate.hpp"
#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/join/join.hpp"
#include "amp/operators/rows.hpp"
#include "amp/operators/sliced_stage.hpp"
#include "amp/operators/spilling/spilling.hpp"
#include "amp/operators/window/contenders.hpp"
#include "amp/spool/coalescing.hpp"
#include "core/overloaded.hpp"

namespace ampsim::amp {
namespace {

// Joining batches gathers columns that the stage might have made needless, so only these are.
constexpr size_t kTinyBatchRows = kBatchRows / 10;

class FilterOperator final : public ChunkedOperator {
 public:
  FilterOperator(const plans::Filter& filter, OperatorPointer input, StageContext& context)
      : input_(std::move(input)),
        condition_(expr::compile_predicate(filter.condition, context.next_seed())) {}

 private:
  std::optional<Batch> next_chunk() override {
    std::optional<Batch> batch = input_->next();
    if (!batch) return batch;
    return keep_rows(*batch, condition_->matching_rows(*batch));
  }

  OperatorPointer input_;
  std::unique_ptr<expr::Predicate> condition_;
};

class ProjectOperator final : public Operator {
 public:
  ProjectOperator(const plans::Project& project, OperatorPointer input, StageContext& context)
      : input_(std::move(input)), columns_(make_projection(project.columns, context)) {}

  std::optional<Batch> next() override {
    std::optional<Batch> batch = input_->next();
    if (!batch) return batch;
    return columns_.evaluate(*batch);
  }

 private:
  OperatorPointer input_;
  Projection columns_;
};

bool is_merge(const plans::Join& join) {
  using enum plans::JoinMethod;
  return join.method == Merge || join.method == RowkeyMerge || join.method == SlidingWindow;
}

// Any but a merge join.
OperatorPointer open_stage(const plans::Stage& stage, std::vector<StageInput> inputs,
                           StageContext& context) {
  StageInput& input = inputs.front();
  return std::visit(
      Overloaded{
          [&](const plans::Filter& filter) -> OperatorPointer {
            return std::make_unique<FilterOperator>(filter, std::move(input.rows), context);
          },
          [&](const plans::Project& project) -> OperatorPointer {
            return std::make_unique<ProjectOperator>(project, std::move(input.rows), context);
          },
          [&](const plans::Join& join) {
            return open_spilling_hash_join(join, std::move(input), std::move(inputs[1]), context);
          },
          [&](const plans::Aggregate& aggregate) {
            return open_aggregate(aggregate, std::move(input.rows), context);
          },
          [&](const plans::Sort& sort) {
            return open_spilling_sort(sort, std::move(input), context);
          },
          [&](const plans::SortByHash& sort) {
            return open_spilling_sort_by_hash(sort, std::move(input), context);
          },
          [&](const plans::Contenders& contenders) {
            return open_contenders(contenders, std::move(input.rows), context);
          },
          [&](const plans::Window& window) {
            return open_spilling_window(window, std::move(input), context);
          }},
      stage.operation);
}

class PipelineOpener {
 public:
  PipelineOpener(SourceOpener open_source, StageContext context)
      : open_source_(std::move(open_source)), context_(std::move(context)) {}

  StageInput open(const plans::Pipeline& pipeline) {
    StageInput input{open_source_(pipeline.source), plans::output_types(pipeline.source)};
    for (const plans::Stage& stage : pipeline.stages) {
      std::vector<Type> types = plans::output_types(stage, input.types);
      OperatorPointer rows = open(stage, input);
      input = {std::move(rows), std::move(types)};
    }
    return input;
  }

 private:
  OperatorPointer open(const plans::Stage& stage, StageInput& input) {
    const auto* join = std::get_if<plans::Join>(&stage.operation);
    if (join != nullptr && is_merge(*join)) return open_merge(*join, std::move(input));
    std::vector<StageInput> inputs;
    inputs.push_back(std::move(input));
    if (join != nullptr) inputs.push_back(open(join->build));
    if (join != nullptr || std::holds_alternative<plans::Aggregate>(stage.operation)) {
      for (StageInput& each : inputs) each.rows = coalesce(std::move(each.rows), kTinyBatchRows);
    }
    if (!stage.slicing) return open_stage(stage, std::move(inputs), context_);
    return open_sliced(*stage.slicing, std::move(inputs),
                       std::bind_front(open_stage, std::cref(stage)), context_);
  }

  OperatorPointer open_merge(const plans::Join& join, StageInput probe) {
    // Every reading starts from the same seeds, and so gives the same rows.
    const auto reopen = [opener = *this, &join] {
      return PipelineOpener(opener).open(join.build).rows;
    };
    return open_merge_join(join, std::move(probe), open(join.build), reopen, context_);
  }

  SourceOpener open_source_;
  StageContext context_;
};

}  // namespace

OperatorPointer open_pipeline(const plans::Pipeline& pipeline, const SourceOpener& open_source,
                              const StageContext& context) {
  return PipelineOpener(open_source, context).open(pipeline).rows;
}

}  // namespace ampsim::amp
