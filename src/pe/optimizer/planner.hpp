#pragma once

#include <map>

#include "pe/optimizer/shared_columns.hpp"
#include "pe/optimizer/steps/slicer.hpp"

namespace ampsim {
class Batch;
struct Settings;
}  // namespace ampsim

namespace ampsim::pe::optimizer {

class EarlyExecution;

// Turns logical trees into steps, from the leaves up. Each node is told which of its columns
// anything above it needs, and so no other column is ever read, computed or moved.
class Planner {
 public:
  Planner(const logical::Request& request, const Settings& settings, uint32_t amp_count,
          plans::SpoolId first_spool, EarlyExecution* early);

  // Rewrites a copy of the tree and plans it. The stream has one column for each of `outputs`.
  Stream plan_query(logical::Node root, std::vector<Expression> outputs);

  // The stream has the needed columns, and perhaps others.
  Stream plan(const logical::Node& node, const ColumnSet& needed);

  // Not under EXPLAIN, nor inside a recursion.
  bool can_run_early() const { return early_ != nullptr && previous_rounds_.empty(); }
  // These run every step so far. One spools the rows and so learns their number; the other brings
  // them to the parsing engine.
  Stream measure(Stream stream);
  Batch fetch(Stream stream);

  const Settings& settings() const { return settings_; }
  Estimator& estimator() { return estimator_; }
  StepList& steps() { return steps_; }
  Slicer& slicer() { return slicer_; }
  // For the key of an aggregate yet to be planned, a stream of the values that can matter.
  std::map<ColumnId, Stream>& group_filters() { return group_filters_; }
  logical::Column make_column(const Expression& value);

 private:
  Stream plan_filter(const logical::Node& node, const logical::Filter& filter, ColumnSet needed);
  Stream plan_compute(const logical::Node& node, const logical::Compute& compute,
                      const ColumnSet& needed);
  Stream plan_generate(const logical::Generate& generate, const ColumnSet& needed,
                       const Conditions& conditions);
  Stream plan_shared(const logical::SharedScan& scan);
  Stream plan_top(const logical::Node& node, const logical::Top& top, ColumnSet needed);
  Stream plan_union(const logical::Node& node, const logical::UnionAll& all,
                    const ColumnSet& needed);
  Stream plan_recursion(const logical::Node& node, const logical::UnionAll& all);
  Stream plan_branch(const logical::Node& node, size_t branch, const ColumnSet& needed);
  bool plan_invariants(const logical::Node& node);

  const Settings& settings_;
  EarlyExecution* early_;
  logical::ColumnMaker columns_;
  SharedColumns shared_columns_;
  Estimator estimator_;
  StepList steps_;
  Slicer slicer_;
  // The estimator points into these trees.
  std::vector<std::unique_ptr<logical::Node>> trees_;
  std::map<std::shared_ptr<const logical::Query>, Stream> shared_;
  std::vector<Stream> previous_rounds_;
  std::map<ColumnId, Stream> group_filters_;
};

}  // namespace ampsim::pe::optimizer
