// Builds DISTINCT aggregates and grouping sets from plain Aggregate nodes.
//
//   SELECT k, SUM(a), COUNT(DISTINCT b), COUNT(DISTINCT c) ... GROUP BY k
//
//   Aggregate SUM(partial), COUNT(b), COUNT(c) by k
//     UnionAll                                         NULL for what a branch lacks
//       Aggregate SUM(a) AS partial by k, b
//       Aggregate by k, c
#include "pe/binder/select/aggregation.hpp"

#include <utility>

#include "pe/binder/environment.hpp"
#include "pe/binder/trees/reusable.hpp"

namespace ampsim::pe::binder {
namespace {

using Aggregates = std::vector<AggregateOfColumns>;
using Positions = std::vector<size_t>;
using plans::AggregateFunction;

Query aggregate_plainly(Query input, const Positions& keys, const Aggregates& aggregates,
                        ColumnMaker& ids) {
  logical::Aggregate node;
  Query result;
  Expressions seen;
  for (const size_t key : keys) {
    const size_t position = position_in(seen, input.columns[key]);
    if (position == node.keys.size()) node.keys.push_back(define(input.columns[key], ids));
    result.columns.push_back(node.keys[position].column.reference());
  }
  for (const AggregateOfColumns& each : aggregates) {
    plans::AggregateCall aggregate{each.function};
    if (each.argument) aggregate.argument = input.columns[*each.argument];
    const logical::Column column = ids.make(aggregate.result_type(), each.name);
    node.aggregates.push_back({column, std::move(aggregate)});
    result.columns.push_back(column.reference());
  }
  // The set () of a query without aggregates still needs a column to have a row.
  if (result.columns.empty()) node.aggregates.push_back({ids.make(kBigInt, "COUNT(*)"), {}});
  result.root = logical::make_node(std::move(node), std::move(input.root));
  return result;
}

Type result_type(const AggregateOfColumns& aggregate, const Expressions& columns) {
  if (!aggregate.argument) return kBigInt;
  return plans::AggregateCall{aggregate.function, columns[*aggregate.argument]}.result_type();
}

// The keys, then a value for each aggregate: its argument, freed of repeats, if it is DISTINCT on
// `column`; its partial result if it is not DISTINCT and `takes_partials`; otherwise NULL.
Query first_stage(Query input, const Positions& keys, const Aggregates& aggregates, size_t column,
                  bool takes_partials, ColumnMaker& ids) {
  const Expressions input_columns = input.columns;
  Positions finer_keys = keys;
  Aggregates partials;
  for (const AggregateOfColumns& each : aggregates) {
    if (each.distinct == column) finer_keys.push_back(*each.argument);
    if (!each.distinct && takes_partials) partials.push_back(each);
  }
  finer_keys.push_back(column);
  Query stage = aggregate_plainly(std::move(input), finer_keys, partials, ids);

  const Expressions grouped = stage.columns;
  stage.columns.resize(keys.size());
  size_t next_argument = keys.size();
  size_t next_partial = finer_keys.size();
  for (const AggregateOfColumns& each : aggregates) {
    if (each.distinct) {
      stage.columns.push_back(each.distinct == column
                                  ? grouped[next_argument++]
                                  : expr::make_null(input_columns[*each.argument].type));
    } else {
      stage.columns.push_back(takes_partials ? grouped[next_partial++]
                                             : expr::make_null(result_type(each, input_columns)));
    }
  }
  return stage;
}

Query aggregate(Query input, const Positions& keys, const Aggregates& aggregates,
                ColumnMaker& ids) {
  std::set<size_t> distinct_columns;
  for (const AggregateOfColumns& each : aggregates) {
    if (each.distinct) distinct_columns.insert(*each.distinct);
  }
  if (distinct_columns.empty()) return aggregate_plainly(std::move(input), keys, aggregates, ids);

  // Each is a pass over the rows, and a column in every other's result.
  constexpr size_t kMaxDistinctColumns = 512;
  check_select_limit(distinct_columns.size(), kMaxDistinctColumns,
                     "values under DISTINCT aggregates");
  const Reusable rows(std::move(input), ids);
  std::vector<Query> branches;
  for (const size_t column : distinct_columns) {
    branches.push_back(first_stage(rows.read(), keys, aggregates, column, branches.empty(), ids));
  }

  Positions final_keys;
  for (size_t key = 0; key < keys.size(); ++key) final_keys.push_back(key);
  Aggregates finals;
  Positions summed_counts;
  for (const AggregateOfColumns& each : aggregates) {
    const size_t position = keys.size() + finals.size();
    const bool sums_counts = !each.distinct && is_count({each.function});
    if (sums_counts) summed_counts.push_back(position);
    finals.push_back(
        {sums_counts ? AggregateFunction::Sum : each.function, position, {}, each.name});
  }
  Query result = aggregate_plainly(union_all(std::move(branches), ids), final_keys, finals, ids);
  for (const size_t position : summed_counts) {
    result.columns[position] = or_zero(cast_to(std::move(result.columns[position]), kBigInt));
  }
  return result;
}

}  // namespace

Query aggregate_by_sets(Query input, size_t key_count, const std::vector<Positions>& sets,
                        const Aggregates& aggregates, ColumnMaker& ids) {
  Expressions nulls;
  for (size_t key = 0; key < key_count; ++key) {
    nulls.push_back(expr::make_null(input.columns[key].type));
  }
  std::optional<Reusable> rows;
  if (sets.size() > 1) rows.emplace(with_computed_columns(std::exchange(input, {}), ids), ids);

  std::vector<Query> branches;
  for (const Positions& set : sets) {
    Query branch = aggregate(rows ? rows->read() : std::exchange(input, {}), set, aggregates, ids);
    Expressions columns = nulls;
    for (size_t index = 0; index < branch.columns.size(); ++index) {
      (index < set.size() ? columns[set[index]] : columns.emplace_back()) = branch.columns[index];
    }
    const Value number = Value::of_integer(static_cast<Int128>(branches.size()));
    if (rows) columns.push_back(expr::make_constant(number, kSmallInt));
    branches.push_back({std::move(branch.root), std::move(columns)});
  }
  return union_all(std::move(branches), ids);
}

}  // namespace ampsim::pe::binder
