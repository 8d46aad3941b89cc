#include <algorithm>

#include "core/overloaded.hpp"
#include "expr/analysis.hpp"
#include "pe/binder/trees/columns.hpp"
#include "pe/catalog/table.hpp"

namespace ampsim::pe::binder {
namespace {

using logical::JoinKind;

void add_definitions(const std::vector<logical::Definition>& definitions, ColumnSet& known) {
  for (const logical::Definition& definition : definitions) {
    if (is_never_null(definition.value, known)) known.insert(definition.column.id);
  }
}

void add_rejected(const Expression& condition, ColumnSet& known) {
  for (const uint32_t column : expr::columns_of(condition)) {
    if (expr::rejects_null(condition, [&](uint32_t each) { return each == column; })) {
      known.insert(column);
    }
  }
}

void add_scanned(const logical::TableScan& scan, ColumnSet& known) {
  for (size_t index = 0; index < scan.columns.size(); ++index) {
    const uint32_t position = scan.positions[index];
    if (position >= scan.table->columns.size() || !scan.table->columns[position].nullable) {
      known.insert(scan.columns[index].id);
    }
  }
}

void add_joined(const logical::Join& join, const Node& right, ColumnSet& known) {
  if (join.kind == JoinKind::Full) known.clear();
  if (join.kind == JoinKind::Mark) known.insert(join.mark.id);
  if (join.kind == JoinKind::Inner) known.merge(never_null_columns(right));
}

void add_aggregated(const logical::Aggregate& aggregate, ColumnSet& known) {
  add_definitions(aggregate.keys, known);
  for (const logical::AggregateDefinition& each : aggregate.aggregates) {
    if (is_count(each.call) ||
        (!aggregate.keys.empty() && is_never_null(each.call.argument, known))) {
      known.insert(each.column.id);
    }
  }
}

bool reads_shared_query(const Node& node) {
  return std::holds_alternative<logical::SharedScan>(node.operation) ||
         std::any_of(node.inputs.begin(), node.inputs.end(), reads_shared_query);
}

void add_shared(const logical::SharedScan& scan, ColumnSet& known) {
  // Looking through a query that reads shared ones itself could take exponential time.
  if (reads_shared_query(scan.query->root)) return;
  const ColumnSet inner = never_null_columns(scan.query->root);
  for (size_t index = 0; index < scan.columns.size(); ++index) {
    if (is_never_null(scan.query->columns[index], inner)) known.insert(scan.columns[index].id);
  }
}

}  // namespace

bool is_count(const plans::AggregateCall& call) {
  return call.function == plans::AggregateFunction::CountRows ||
         call.function == plans::AggregateFunction::Count;
}

ColumnSet never_null_columns(const Node& node) {
  ColumnSet known = node.inputs.empty() ? ColumnSet() : never_null_columns(node.inputs[0]);
  std::visit(
      Overloaded{
          [&](const logical::TableScan& scan) { add_scanned(scan, known); },
          [&](const logical::Generate& generate) {
            if (std::holds_alternative<plans::SeriesScan>(generate.source)) {
              known.insert(generate.columns[0].id);
            }
          },
          [&](const logical::SharedScan& scan) { add_shared(scan, known); },
          [&](const logical::Filter& filter) { add_rejected(filter.condition, known); },
          [&](const logical::Compute& compute) { add_definitions(compute.definitions, known); },
          [&](const logical::Join& join) { add_joined(join, node.inputs[1], known); },
          [&](const logical::Aggregate& aggregate) { add_aggregated(aggregate, known); },
          [](const auto&) {}},
      node.operation);
  return known;
}

bool is_never_null(const Expression& value, const ColumnSet& never_null) {
  if (value.is_constant()) return !value.value.is_null();
  if (value.is_column()) return never_null.contains(value.column);
  const auto holds = [&](const Expression& argument) {
    return is_never_null(argument, never_null);
  };
  const Expressions& arguments = value.arguments;
  if (value.is_call("coalesce")) return std::any_of(arguments.begin(), arguments.end(), holds);
  for (const char* strict : {"+", "-", "*", "/", "mod", "negate", "||", "cast"}) {
    if (value.is_call(strict) && !value.options.null_on_failure) {
      return std::all_of(arguments.begin(), arguments.end(), holds);
    }
  }
  return false;
}

}  // namespace ampsim::pe::binder
