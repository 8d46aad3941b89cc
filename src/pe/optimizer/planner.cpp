#include "pe/optimizer/planner.hpp"

#include <algorithm>

#include "core/overloaded.hpp"
#include "core/settings.hpp"
#include "expr/analysis.hpp"
#include "pe/dictionary/system_table.hpp"
#include "pe/optimizer/early_execution.hpp"
#include "pe/optimizer/indexes/index_access.hpp"
#include "pe/optimizer/joins/plan_joins.hpp"
#include "pe/optimizer/plan_aggregate.hpp"
#include "pe/optimizer/plan_scan.hpp"
#include "pe/optimizer/plan_window.hpp"
#include "pe/optimizer/rewrites/fold_views.hpp"
#include "pe/optimizer/rewrites/push_down_conditions.hpp"
#include "pe/optimizer/rewrites/run_time_values.hpp"

namespace ampsim::pe::optimizer {
namespace {

using logical::Node;

// A recursion's size is unknown; this many rounds like the first are assumed.
constexpr double kGuessedRounds = 10;

// The same rows under other column ids.
Stream renamed(Stream stream, const std::vector<logical::Column>& columns, Estimator& estimator) {
  for (size_t index = 0; index < columns.size(); ++index) {
    const Expression original = stream.columns[index].reference();
    stream.placement.add_copy(columns[index].id, original);
    estimator.define(columns[index].id, estimator.profile(original));
  }
  stream.columns = columns;
  return stream;
}

}  // namespace

Planner::Planner(const logical::Request& request, const Settings& settings, uint32_t amp_count,
                 plans::SpoolId first_spool, EarlyExecution* early)
    : settings_(settings),
      early_(early),
      columns_(request.columns),
      shared_columns_(find_shared_columns(request)),
      estimator_(amp_count, settings.extrapolate_statistics),
      steps_(estimator_, first_spool),
      slicer_(steps_, settings, amp_count) {}

logical::Column Planner::make_column(const Expression& value) {
  logical::Column column = columns_.make(value.type, expr::to_sql(value));
  estimator_.define(column.id, estimator_.profile(value));
  return column;
}

Stream Planner::plan_query(Node root, std::vector<Expression> outputs) {
  Node& tree = *trees_.emplace_back(std::make_unique<Node>(std::move(root)));
  std::vector<Expression*> pointers;
  for (Expression& output : outputs) pointers.push_back(&output);
  // Values come first and folding next, so that conditions see constants and the columns behind a
  // view's names by the time they are pushed down.
  if (settings_.run_time_values && can_run_early()) use_run_time_values(tree, *this);
  fold_views(tree, pointers);
  push_down_conditions(tree, settings_.like_closure ? Closure::WithLike : Closure::Classic);

  ColumnSet needed;
  for (const Expression& output : outputs) add_columns_of(output, needed);
  Stream stream = plan(tree, needed);
  std::vector<logical::Definition> definitions;
  for (Expression& output : outputs) {
    logical::Column column = make_column(output);
    definitions.push_back({std::move(column), std::move(output)});
  }
  stream.project(definitions);
  return stream;
}

Stream Planner::measure(Stream stream) {
  const plans::SpoolId spool = steps_.new_spool();
  Stream spooled = read_spool(spool, stream.columns, stream.placement, {});
  steps_.add(std::move(stream), plans::SpoolSink{spool}).feedback = plans::Feedback::Size;
  spooled.size.rows = std::max<double>(early_->run_early(steps_.take_steps(false)).rows, 1);
  return spooled;
}

Batch Planner::fetch(Stream stream) {
  const std::vector<Type> types = types_of(stream.columns);
  steps_.add(std::move(stream), plans::AnswerSink{}).feedback = plans::Feedback::Values;
  return concatenate(early_->run_early(steps_.take_steps(false)).answer, types);
}

Stream Planner::plan(const Node& node, const ColumnSet& needed) {
  using namespace logical;
  return std::visit(
      Overloaded{
          [&](const TableScan& scan) { return plan_scan(scan, {}, needed, estimator_, settings_); },
          [&](const Generate& generate) { return plan_generate(generate, needed, {}); },
          [&](const SharedScan& scan) { return plan_shared(scan); },
          [&](const PreviousRound& round) {
            return renamed(previous_rounds_.back(), round.columns, estimator_);
          },
          [&](const Filter& filter) { return plan_filter(node, filter, needed); },
          [&](const Compute& compute) { return plan_compute(node, compute, needed); },
          [&](const Join&) { return plan_joins(node, needed, *this); },
          [&](const Aggregate& group) {
            return plan_aggregate(node.inputs[0], group, needed, *this);
          },
          [&](const Window&) { return plan_window(node, {}, needed, *this); },
          [&](const Top& top) { return plan_top(node, top, needed); },
          [&](const UnionAll& all) {
            return all.recursive ? plan_recursion(node, all) : plan_union(node, all, needed);
          }},
      node.operation);
}

Stream Planner::plan_filter(const Node& node, const logical::Filter& filter, ColumnSet needed) {
  if (is_join_group(node)) return plan_joins(node, needed, *this);
  add_columns_of(filter.condition, needed);
  Conditions conditions = expr::conjuncts(filter.condition);
  if (const auto* scan = std::get_if<logical::TableScan>(&node.inputs[0].operation)) {
    return plan_table_access(*scan, conditions, needed, *this);
  }
  const auto* generate = std::get_if<logical::Generate>(&node.inputs[0].operation);
  const bool qualifies = std::holds_alternative<logical::Window>(node.inputs[0].operation);
  Stream stream = generate    ? plan_generate(*generate, needed, conditions)
                  : qualifies ? plan_window(node.inputs[0], conditions, needed, *this)
                              : plan(node.inputs[0], needed);
  stream.size = estimator_.filter(stream.size, conditions);
  stream.filter(std::move(conditions));
  return stream;
}

Stream Planner::plan_compute(const Node& node, const logical::Compute& compute,
                             const ColumnSet& needed) {
  std::vector<logical::Definition> definitions;
  ColumnSet inputs = needed;
  for (const logical::Definition& definition : compute.definitions) {
    if (!needed.contains(definition.column.id)) continue;
    definitions.push_back(definition);
    add_columns_of(definition.value, inputs);
  }
  Stream stream = plan(node.inputs[0], inputs);
  for (const auto& [column, value] : definitions) {
    estimator_.define(column.id, estimator_.profile(value));
  }
  for (const logical::Column& column : stream.columns) {
    if (needed.contains(column.id)) definitions.push_back({column, column.reference()});
  }
  stream.project(definitions);
  return stream;
}

Stream Planner::plan_generate(const logical::Generate& generate, const ColumnSet& needed,
                              const Conditions& conditions) {
  if (generate.system_table) {
    return plan_generate(generate.system_table->fetch(generate.columns, needed, conditions), needed,
                         {});
  }
  const Placement placement = std::holds_alternative<plans::ValuesScan>(generate.source)
                                  ? Placement::on_amp(0)
                                  : Placement{.busiest_share = estimator_.even_share()};
  return {{generate.source}, generate.columns, placement, estimator_.generate(generate)};
}

Stream Planner::plan_shared(const logical::SharedScan& scan) {
  std::vector<Expression> values;
  std::vector<logical::Column> columns;
  for (const size_t index : shared_columns_.at(scan.query.get())) {
    values.push_back(scan.query->columns[index]);
    columns.push_back(scan.columns[index]);
  }
  if (!shared_.contains(scan.query)) {
    Stream spooled = steps_.spool(plan_query(scan.query->root, std::move(values)));
    steps_.pin(spooled.spool());
    shared_.emplace(scan.query, std::move(spooled));
  }
  return renamed(shared_.at(scan.query), columns, estimator_);
}

// Each AMP keeps its own best rows, and one AMP then picks among those.
Stream Planner::plan_top(const Node& node, const logical::Top& top, ColumnSet needed) {
  for (const plans::SortKey& key : top.order) add_columns_of(key.value, needed);
  Stream stream = plan(node.inputs[0], needed);
  stream.keep_only(needed);
  const auto keep_first = [&](double amps) {
    stream.pipeline.stages.push_back({plans::Sort{stream.locate(top.order), top.rows}});
    stream.size.rows = std::min(stream.size.rows, std::max<double>(top.rows, 1) * amps);
  };
  if (!stream.placement.only_amp) {
    keep_first(estimator_.amp_count());
    stream = steps_.redistribute(std::move(stream), {});
  }
  keep_first(1);
  return stream;
}

Stream Planner::plan_branch(const Node& node, size_t branch, const ColumnSet& needed) {
  const auto& all = std::get<logical::UnionAll>(node.operation);
  std::vector<logical::Definition> definitions;
  ColumnSet inputs;
  for (size_t index = 0; index < all.columns.size(); ++index) {
    if (!needed.contains(all.columns[index].id)) continue;
    definitions.push_back({all.columns[index], all.values[branch][index]});
    add_columns_of(definitions.back().value, inputs);
  }
  Stream stream = plan(node.inputs[branch], inputs);
  stream.project(definitions);
  return stream;
}

Stream Planner::plan_union(const Node& node, const logical::UnionAll& all,
                           const ColumnSet& needed) {
  const plans::SpoolId spool = steps_.new_spool();
  std::vector<logical::Column> columns;
  Size size{0};
  double busiest_rows = 0;
  for (size_t branch = 0; branch < all.values.size(); ++branch) {
    Stream stream = plan_branch(node, branch, needed);
    columns = stream.columns;
    size = {size.rows + stream.size.rows, std::min(size.confidence, stream.size.confidence)};
    busiest_rows += stream.busiest_rows();
    steps_.add(std::move(stream), plans::SpoolSink{spool});
  }
  for (const logical::Column& column : columns)
    estimator_.define(column.id, {.distinct = size.rows});
  return read_spool(spool, std::move(columns), {.busiest_share = busiest_rows / size.rows}, size);
}

// A shared query that is first met inside a loop would be appended to in every round, so those that
// do not change are planned before it. Returns whether the node reads the previous round.
bool Planner::plan_invariants(const Node& node) {
  if (std::holds_alternative<logical::PreviousRound>(node.operation)) return true;
  if (const auto* scan = std::get_if<logical::SharedScan>(&node.operation)) {
    if (shared_.contains(scan->query)) return false;
    if (plan_invariants(scan->query->root)) return true;
    plan_shared(*scan);
    return false;
  }
  const auto* all = std::get_if<logical::UnionAll>(&node.operation);
  if (all != nullptr && all->recursive) return plan_invariants(node.inputs[0]);
  bool varies = false;
  for (const Node& input : node.inputs) varies |= plan_invariants(input);
  return varies;
}

Stream Planner::plan_recursion(const Node& node, const logical::UnionAll& all) {
  const ColumnSet columns = column_set_of(node);
  const Placement scattered{.busiest_share = estimator_.even_share()};
  Stream round = steps_.spool(plan_branch(node, 0, columns));
  round.placement = scattered;
  round.size.confidence = Confidence::None;
  const plans::SpoolSink refill{round.spool()};
  plan_invariants(node.inputs[1]);

  const plans::SpoolId result = steps_.new_spool();
  const auto first_step = static_cast<uint32_t>(steps_.size());
  steps_.add(round, plans::SpoolSink{result});
  previous_rounds_.push_back(round);
  Stream next = steps_.spool(plan_branch(node, 1, columns));
  previous_rounds_.pop_back();
  steps_.add(std::move(next), refill).repeat_from = first_step;
  return read_spool(result, all.columns, scattered,
                    {round.size.rows * kGuessedRounds, Confidence::None});
}

}  // namespace ampsim::pe::optimizer
